# Goals for tuning skill recall: rewordings and near misses of library.yaml, model-labelled.
reworded:
  - goal: change the name of notes.md to ideas.md with Thunar
    skill: thunar-rename
    inputs: {file: notes.md, new_name: ideas.md}
  - goal: please empty Thunar's trash
    skill: thunar-empty-trash
    inputs: {}
  - goal: unpack fonts.zip into the current folder using Thunar
    skill: thunar-extract
    inputs: {archive: fonts.zip}
  - goal: can you star roadmap.odt in Nautilus
    skill: nautilus-star
    inputs: {file: roadmap.odt}
  - goal: using Nautilus, move holiday.mov into the Videos folder
    skill: nautilus-move
    inputs: {file: holiday.mov, destination: Videos}
  - goal: check the size of the Backups folder in Nautilus
    skill: nautilus-folder-size
    inputs: {folder: Backups}
  - goal: swap Monday for Tuesday in the Mousepad text
    skill: mousepad-replace
    inputs: {search_for: Monday, replace_with: Tuesday}
  - goal: disable word wrap in Mousepad
    skill: mousepad-wrap-off
    inputs: {}
  - goal: Mousepad, take me to line 310
    skill: mousepad-go-to-line
    inputs: {line_number: '310'}
  - goal: open my thesis session in Kate
    skill: kate-open-session
    inputs: {session_name: thesis}
  - goal: diff a.conf against b.conf in Kate
    skill: kate-compare
    inputs: {first_file: a.conf, second_file: b.conf}
  - goal: add the ESLint extension to VS Code
    skill: vs-code-install-extension
    inputs: {extension: ESLint}
  - goal: 'VS Code: commit what''s staged with message "handle empty cart"'
    skill: vs-code-commit
    inputs: {message: handle empty cart}
  - goal: put a breakpoint in server.go at line 77 in VS Code
    skill: vs-code-breakpoint
    inputs: {file: server.go, line: '77'}
  - goal: in Writer add a table, 6 columns and 10 rows
    skill: libreoffice-writer-table
    inputs: {columns: '6', rows: '10'}
  - goal: how many words are in my Writer document
    skill: libreoffice-writer-word-count
    inputs: {}
  - goal: watermark the Writer document with "Internal use only"
    skill: libreoffice-writer-watermark
    inputs: {text: Internal use only}
  - goal: put 19.99 into cell D7 in Calc
    skill: libreoffice-calc-set-cell
    inputs: {value: '19.99', cell: D7}
  - goal: keep the top row frozen in LibreOffice Calc
    skill: libreoffice-calc-freeze
    inputs: {}
  - goal: merge cells B2:E2
    skill: libreoffice-calc-merge
    inputs: {range: B2:E2}
  - goal: remove slide 11 from the Impress deck
    skill: libreoffice-impress-delete-slide
    inputs: {slide: '11'}
  - goal: begin the slideshow in Impress
    skill: libreoffice-impress-start
    inputs: {}
  - goal: on slide 6, add the speaker note "pause for questions"
    skill: libreoffice-impress-notes
    inputs: {slide: '6', note: pause for questions}
  - goal: with Thunderbird, email li@example.com, subject "Friday plans", body "Shall we meet at six"
    skill: thunderbird-send
    inputs: {to: li@example.com, subject: Friday plans, body: Shall we meet at six}
  - goal: flag this email as spam in Thunderbird
    skill: thunderbird-junk
    inputs: {}
  - goal: 'Thunderbird: save all the attachments into Scans'
    skill: thunderbird-save-attachments
    inputs: {folder: Scans}
  - goal: in Evolution, mark the Book flights task done
    skill: evolution-complete-task
    inputs: {task: Book flights}
  - goal: make Evolution check for mail every 5 minutes
    skill: evolution-interval
    inputs: {minutes: '5'}
  - goal: bring back the tab I just closed in Firefox
    skill: firefox-reopen
    inputs: {}
  - goal: make news.example.com my home page in Firefox
    skill: firefox-homepage
    inputs: {url: news.example.com}
  - goal: Firefox unmute this tab
    skill: firefox-unmute
    inputs: {}
  - goal: visit wiki.example.org using Chromium
    skill: chromium-open
    inputs: {url: wiki.example.org}
  - goal: get rid of the bookmarks bar in Chromium
    skill: chromium-hide-bar
    inputs: {}
  - goal: stop deals.example from sending notifications in Chromium
    skill: chromium-block-notifications
    inputs: {site: deals.example}
  - goal: skip ahead to 47:10 in VLC
    skill: vlc-jump
    inputs: {time: '47:10'}
  - goal: use pilot.en.srt as the subtitles in VLC
    skill: vlc-subtitles
    inputs: {file: pilot.en.srt}
  - goal: put VLC in full screen
    skill: vlc-fullscreen
    inputs: {}
  - goal: put "Take Five" on my Dinner playlist in Rhythmbox
    skill: rhythmbox-add-to-playlist
    inputs: {song: Take Five, playlist: Dinner}
  - goal: stop shuffling in Rhythmbox
    skill: rhythmbox-shuffle-off
    inputs: {}
  - goal: give this song 5 stars
    skill: rhythmbox-rate
    inputs: {stars: '5'}
  - goal: save the audio out as an MP3 called jingle.mp3 in Audacity
    skill: audacity-export-mp3
    inputs: {file_name: jingle.mp3}
  - goal: clean up the background noise in Audacity
    skill: audacity-noise
    inputs: {}
  - goal: insert 2 seconds of silence in Audacity
    skill: audacity-silence
    inputs: {duration: '2'}
  - goal: resize the picture to a width of 640 pixels in GIMP
    skill: gimp-scale
    inputs: {width: '640'}
  - goal: make the image black and white in GIMP
    skill: gimp-grayscale
    inputs: {}
  - goal: 'GIMP: create a new layer called Highlights'
    skill: gimp-new-layer
    inputs: {layer_name: Highlights}
  - goal: fill the shape with teal in Inkscape
    skill: inkscape-fill
    inputs: {color: teal}
  - goal: Inkscape, ungroup these objects
    skill: inkscape-ungroup
    inputs: {}
  - goal: vectorize signature.png in Inkscape
    skill: inkscape-trace
    inputs: {image: signature.png}
  - goal: add the tag wedding to these photos in Shotwell
    skill: shotwell-tag
    inputs: {tag: wedding}
  - goal: undo all edits and go back to the original photo in Shotwell
    skill: shotwell-revert
    inputs: {}
  - goal: render my Kdenlive video as trailer.mp4
    skill: kdenlive-render
    inputs: {output_file: trailer.mp4}
  - goal: in Kdenlive unlock the A3 track
    skill: kdenlive-unlock-track
    inputs: {track: A3}
  - goal: split the clip at 00:04:02 in Kdenlive
    skill: kdenlive-cut
    inputs: {timecode: 00:04:02}
  - goal: go to the Gameplay scene in OBS
    skill: obs-studio-switch-scene
    inputs: {scene: Gameplay}
  - goal: end the OBS recording
    skill: obs-studio-stop-recording
    inputs: {}
  - goal: change OBS's video bitrate to 4500 kbps
    skill: obs-studio-bitrate
    inputs: {bitrate: '4500'}
  - goal: 'DM Tariq on Slack: "running ten minutes late"'
    skill: slack-dm
    inputs: {person: Tariq, message: running ten minutes late}
  - goal: change my status on Slack to Working from home
    skill: slack-status
    inputs: {status: Working from home}
  - goal: 'add Bea to the #marketing Slack channel'
    skill: slack-invite
    inputs: {person: Bea, channel: '#marketing'}
  - goal: message Nadia on Telegram saying happy birthday
    skill: telegram-send
    inputs: {contact: Nadia, message: happy birthday}
  - goal: switch Telegram to night mode
    skill: telegram-night
    inputs: {}
  - goal: ring Uncle Joe via Telegram
    skill: telegram-call
    inputs: {contact: Uncle Joe}
  - goal: promote @zoe:example.org to moderator in Element
    skill: element-moderator
    inputs: {user: '@zoe:example.org'}
  - goal: log out of Element
    skill: element-sign-out
    inputs: {}
  - goal: switch my Zoom video off
    skill: zoom-video-off
    inputs: {}
  - goal: let Ingrid in from the waiting room
    skill: zoom-admit
    inputs: {participant: Ingrid}
  - goal: set up a Zoom meeting called "Budget review" for March 12 at 9:30
    skill: zoom-schedule
    inputs: {topic: Budget review, date: March 12, time: '9:30'}
  - goal: reschedule Haircut to next Monday in GNOME Calendar
    skill: gnome-calendar-move-event
    inputs: {event: Haircut, date: next Monday}
  - goal: switch GNOME Calendar to week view
    skill: gnome-calendar-week
    inputs: {}
  - goal: load the events in term.ics into GNOME Calendar
    skill: gnome-calendar-import
    inputs: {file: term.ics}
  - goal: disable Bluetooth
    skill: gnome-settings-bluetooth-off
    inputs: {}
  - goal: set my time zone to Lisbon
    skill: gnome-settings-timezone
    inputs: {time_zone: Lisbon}
  - goal: join the wifi network Guest5G, the password is welcome99
    skill: gnome-settings-wifi-connect
    inputs: {network: Guest5G, password: welcome99}
  - goal: jump to page 204 in Okular
    skill: okular-page
    inputs: {page: '204'}
  - goal: have Okular read this out loud
    skill: okular-speak
    inputs: {}
  - goal: in Okular, highlight "notice period"
    skill: okular-highlight
    inputs: {text: notice period}
  - goal: turn Moby Dick into AZW3 with Calibre
    skill: calibre-convert
    inputs: {book: Moby Dick, output_format: AZW3}
  - goal: put "Jane Eyre" on my e-reader
    skill: calibre-send
    inputs: {book: Jane Eyre}
  - goal: get my Netflix password from KeePassXC onto the clipboard
    skill: keepassxc-copy-password
    inputs: {entry: Netflix}
  - goal: make me a 32 character password in KeePassXC
    skill: keepassxc-generate
    inputs: {length: '32'}
  - goal: lock KeePassXC now
    skill: keepassxc-lock
    inputs: {}
  - goal: cap uploads at 80 kB/s in Transmission
    skill: transmission-up-limit
    inputs: {speed: '80'}
  - goal: unpause the openSUSE torrent
    skill: transmission-resume
    inputs: {torrent: openSUSE}
  - goal: send style.css up to /public/css in FileZilla
    skill: filezilla-upload
    inputs: {file: style.css, remote_folder: /public/css}
  - goal: chmod backup.sh to 700 in FileZilla
    skill: filezilla-chmod
    inputs: {file: backup.sh, permissions: '700'}
  - goal: 'new Joplin to-do: water the plants'
    skill: joplin-new-todo
    inputs: {title: water the plants}
  - goal: sync my Joplin notes now
    skill: joplin-sync
    inputs: {}
  - goal: 'Joplin: move the "Tile quotes" note into Renovation'
    skill: joplin-move
    inputs: {note: Tile quotes, notebook: Renovation}
  - goal: in GnuCash move 75 out of Savings into Cash
    skill: gnucash-transfer
    inputs: {amount: '75', from_account: Savings, to_account: Cash}
  - goal: bring up the GnuCash balance sheet
    skill: gnucash-balance-sheet
    inputs: {}
  - goal: make the text bigger in Konsole
    skill: konsole-bigger
    inputs: {}
  - goal: execute "df -h" in Konsole
    skill: konsole-run
    inputs: {command: df -h}
  - goal: boot up the ubuntu24 virtual machine
    skill: virtual-machine-manager-start
    inputs: {vm: ubuntu24}
  - goal: snapshot gitlab in virt-manager and name it pre-upgrade
    skill: virtual-machine-manager-snapshot
    inputs: {vm: gitlab, name: pre-upgrade}
  - goal: set the RAM of win11 to 8192 MiB in virt-manager
    skill: virtual-machine-manager-memory
    inputs: {vm: win11, memory: '8192'}
  - goal: dump the invoices table to inv.csv in DBeaver
    skill: dbeaver-export
    inputs: {table: invoices, file: inv.csv}
  - goal: DBeaver, rollback this transaction
    skill: dbeaver-rollback
    inputs: {}
  - goal: draw the ER diagram for the billing schema
    skill: dbeaver-diagram
    inputs: {schema: billing}
  - goal: we won the Harbour lease deal, mark it in Clientra
    skill: clientra-won
    inputs: {deal: Harbour lease}
  - goal: 'new Clientra lead: Owen Price at Redfern'
    skill: clientra-add-lead
    inputs: {name: Owen Price, company: Redfern}
  - goal: INV-233 has been paid, record that in Ledgerly
    skill: ledgerly-paid
    inputs: {invoice_number: INV-233}
  - goal: which invoices are overdue in Ledgerly
    skill: ledgerly-overdue
    inputs: {}
  - goal: hand ticket 5120 over to Greta in Deskhive
    skill: deskhive-assign
    inputs: {ticket: '5120', agent: Greta}
  - goal: make ticket 5007 Low priority
    skill: deskhive-priority
    inputs: {ticket: '5007', priority: Low}
  - goal: list the open tickets assigned to me in Deskhive
    skill: deskhive-mine
    inputs: {}
  - goal: book time off from May 18 until May 22 in Staffnest
    skill: staffnest-leave
    inputs: {start_date: May 18, end_date: May 22}
  - goal: how many holiday days do I have left in Staffnest
    skill: staffnest-balance
    inputs: {}
  - goal: how many CH-410 do we have in stock in Stockpilot
    skill: stockpilot-level
    inputs: {sku: CH-410}
  - goal: order SO-812 went out, set it to shipped in Stockpilot
    skill: stockpilot-ship
    inputs: {order: SO-812}
  - goal: Thunar, make a new directory named "Tax Returns"
    skill: thunar-new-folder
    inputs: {folder_name: Tax Returns}
  - goal: order the files in Thunar by how big they are
    skill: thunar-sort-size
    inputs: {}
  - goal: in Thunar move lease.pdf to Paperwork
    skill: thunar-move
    inputs: {file: lease.pdf, destination: Paperwork}
  - goal: stop showing hidden files in Nautilus
    skill: nautilus-hide-hidden
    inputs: {}
  - goal: use Nautilus to look for files that contain "tenancy agreement"
    skill: nautilus-full-text
    inputs: {text: tenancy agreement}
  - goal: 'Nautilus: copy setup.py''s path to the clipboard'
    skill: nautilus-copy-path
    inputs: {file: setup.py}
  - goal: in Mousepad save this as shopping.txt
    skill: mousepad-save-as
    inputs: {file_name: shopping.txt}
  - goal: make the selected text all caps in Mousepad
    skill: mousepad-uppercase
    inputs: {}
  - goal: change Mousepad's tab size to 8
    skill: mousepad-tab-size
    inputs: {tab_size: '8'}
  - goal: in Kate, uncomment these lines
    skill: kate-uncomment
    inputs: {}
  - goal: switch the file encoding to ISO-8859-1 in Kate
    skill: kate-encoding
    inputs: {encoding: ISO-8859-1}
  - goal: check out the release-2 branch in VS Code
    skill: vs-code-checkout
    inputs: {branch: release-2}
  - goal: run the whole test suite in VS Code
    skill: vs-code-run-tests
    inputs: {}
  - goal: rename symbol tmpList to pending
    skill: vs-code-rename-symbol
    inputs: {symbol: tmpList, new_name: pending}
  - goal: insert a footnote that says Figures are unaudited in Writer
    skill: libreoffice-writer-footnote
    inputs: {text: Figures are unaudited}
  - goal: change the page orientation to landscape in LibreOffice Writer
    skill: libreoffice-writer-landscape
    inputs: {}
  - goal: save my Writer document to PDF as contract.pdf
    skill: libreoffice-writer-export-pdf
    inputs: {file_name: contract.pdf}
  - goal: 'Calc: change the name of sheet Sheet3 to Forecast'
    skill: libreoffice-calc-rename-sheet
    inputs: {sheet: Sheet3, new_name: Forecast}
  - goal: add up F2:F90 and put the total in F91 in Calc
    skill: libreoffice-calc-sum
    inputs: {range: F2:F90, cell: F91}
  - goal: get rid of the duplicate rows in Calc
    skill: libreoffice-calc-duplicates
    inputs: {}
  - goal: in Impress insert a slide with the title "Next steps"
    skill: libreoffice-impress-new-slide
    inputs: {title: Next steps}
  - goal: give every slide the Wipe transition in Impress
    skill: libreoffice-impress-transition
    inputs: {transition: Wipe}
  - goal: make a copy of slide 8 in Impress
    skill: libreoffice-impress-duplicate-slide
    inputs: {slide: '8'}
  - goal: check for new mail in Thunderbird
    skill: thunderbird-fetch
    inputs: {}
  - goal: file the selected message under Clients in Thunderbird
    skill: thunderbird-move
    inputs: {folder: Clients}
  - goal: change my signature in Thunderbird to "Kind regards, Noor"
    skill: thunderbird-signature
    inputs: {signature: 'Kind regards, Noor'}
  - goal: set an Evolution out of office reply saying "Away until the 9th"
    skill: evolution-out-of-office
    inputs: {message: Away until the 9th}
  - goal: Evolution, please forward this mail to legal@example.com
    skill: evolution-forward
    inputs: {to: legal@example.com}
  - goal: remove forum.example's cookies from Firefox
    skill: firefox-clear-cookies
    inputs: {site: forum.example}
  - goal: new private browsing window in Firefox please
    skill: firefox-private
    inputs: {}
  - goal: translate the page I'm on in Firefox to Italian
    skill: firefox-translate
    inputs: {language: Italian}
  - goal: empty Chromium's cache
    skill: chromium-clear-cache
    inputs: {}
  - goal: look for pasta recipe in my Chromium history
    skill: chromium-history
    inputs: {query: pasta recipe}
  - goal: in Chromium change to my School profile
    skill: chromium-switch-profile
    inputs: {profile: School}
  - goal: turn VLC's volume to 25 percent
    skill: vlc-volume
    inputs: {volume: '25'}
  - goal: use VLC to convert lecture.mov into WebM
    skill: vlc-convert
    inputs: {source: lecture.mov, format: WebM}
  - goal: grab a still of the current video frame in VLC
    skill: vlc-snapshot
    inputs: {}
  - goal: next song in Rhythmbox
    skill: rhythmbox-next
    inputs: {}
  - goal: make a new Rhythmbox playlist named Rainy Sunday
    skill: rhythmbox-new-playlist
    inputs: {name: Rainy Sunday}
  - goal: Rhythmbox, play all songs by Miles Davis
    skill: rhythmbox-play-artist
    inputs: {artist: Miles Davis}
  - goal: apply a fade out to the selected audio in Audacity
    skill: audacity-fade-out
    inputs: {}
  - goal: turn this stereo track into mono
    skill: audacity-mono
    inputs: {}
  - goal: boost the selection by 6 dB in Audacity
    skill: audacity-amplify
    inputs: {gain: '6'}
  - goal: Gaussian blur the image with radius 12
    skill: gimp-blur
    inputs: {radius: '12'}
  - goal: in GIMP change the Texture layer's opacity to 35
    skill: gimp-opacity
    inputs: {layer: Texture, opacity: '35'}
  - goal: from GIMP, export this to banner.webp
    skill: gimp-export
    inputs: {file_name: banner.webp}
  - goal: shrink the Inkscape page so it fits the drawing
    skill: inkscape-fit-page
    inputs: {}
  - goal: in Inkscape, turn the selection 30 degrees
    skill: inkscape-rotate
    inputs: {angle: '30'}
  - goal: change the page size to A3 in Inkscape
    skill: inkscape-page-size
    inputs: {page_size: A3}
  - goal: bring the pictures in SDCARD into Shotwell
    skill: shotwell-import
    inputs: {folder: SDCARD}
  - goal: title this photo "First snow" in Shotwell
    skill: shotwell-title
    inputs: {title: First snow}
  - goal: take the shake out of bike.mp4 in Kdenlive
    skill: kdenlive-stabilize
    inputs: {clip: bike.mp4}
  - goal: add another audio track in Kdenlive
    skill: kdenlive-audio-track
    inputs: {}
  - goal: set the speed of the clip to 50% in Kdenlive
    skill: kdenlive-speed
    inputs: {speed: 50%}
  - goal: make the Chat source invisible in OBS
    skill: obs-studio-hide-source
    inputs: {source: Chat}
  - goal: turn on the OBS virtual camera
    skill: obs-studio-virtual-camera
    inputs: {}
  - goal: 'on Slack, write "Standup is cancelled" in #backend'
    skill: slack-post
    inputs: {message: Standup is cancelled, channel: '#backend'}
  - goal: snooze my Slack notifications for 45 minutes
    skill: slack-snooze
    inputs: {duration: 45 minutes}
  - goal: 'get me out of the #pets channel on Slack'
    skill: slack-leave
    inputs: {channel: '#pets'}
  - goal: silence the Neighbours chat in Telegram
    skill: telegram-mute
    inputs: {chat: Neighbours}
  - goal: start a new group on Telegram named "Five a side"
    skill: telegram-new-group
    inputs: {group_name: Five a side}
  - goal: update my bio on Telegram to "Out cycling"
    skill: telegram-bio
    inputs: {bio: Out cycling}
  - goal: 'Element: join #rust:example.org'
    skill: element-join
    inputs: {room_address: '#rust:example.org'}
  - goal: list who's in this Element room
    skill: element-members
    inputs: {}
  - goal: mute everyone in the Zoom call
    skill: zoom-mute-all
    inputs: {}
  - goal: split the meeting into 6 breakout rooms
    skill: zoom-breakout
    inputs: {count: '6'}
  - goal: hand the Zoom host role to Yusuf
    skill: zoom-host
    inputs: {participant: Yusuf}
  - goal: put "Parents evening" in GNOME Calendar for October 8 at 18:00
    skill: gnome-calendar-new-event
    inputs: {title: Parents evening, date: October 8, time: '18:00'}
  - goal: remove the Pilates event in GNOME Calendar
    skill: gnome-calendar-delete-event
    inputs: {event: Pilates}
  - goal: in GNOME Calendar, hide the calendar Football
    skill: gnome-calendar-hide-calendar
    inputs: {calendar: Football}
  - goal: turn on airplane mode
    skill: gnome-settings-airplane
    inputs: {}
  - goal: change this computer's name to orion in GNOME Settings
    skill: gnome-settings-hostname
    inputs: {device_name: orion}
  - goal: change my screen resolution to 2560x1440 in Settings
    skill: gnome-settings-resolution
    inputs: {resolution: 2560x1440}
  - goal: type Leeds into the City field of the form in Okular
    skill: okular-form
    inputs: {value: Leeds, field: City}
  - goal: zoom Okular to the page width
    skill: okular-fit-width
    inputs: {}
  - goal: fetch the metadata for "Bleak House" in Calibre
    skill: calibre-metadata
    inputs: {book: Bleak House}
  - goal: delete the book Frankenstein from Calibre
    skill: calibre-remove
    inputs: {book: Frankenstein}
  - goal: 'KeePassXC: copy the Payroll username'
    skill: keepassxc-copy-username
    inputs: {entry: Payroll}
  - goal: in KeePassXC put the Amex entry in the Cards group
    skill: keepassxc-move
    inputs: {entry: Amex, group: Cards}
  - goal: clear out KeePassXC's recycle bin
    skill: keepassxc-recycle
    inputs: {}
  - goal: set Transmission's download speed limit to 1200 kB/s
    skill: transmission-down-limit
    inputs: {speed: '1200'}
  - goal: make a new torrent out of FieldRecordings with Transmission
    skill: transmission-create
    inputs: {source: FieldRecordings}
  - goal: with FileZilla, fetch access.log from the server
    skill: filezilla-download
    inputs: {file: access.log}
  - goal: make a folder called uploads on the server in FileZilla
    skill: filezilla-mkdir
    inputs: {name: uploads}
  - goal: close the FileZilla connection to the server
    skill: filezilla-disconnect
    inputs: {}
  - goal: find notes mentioning boiler service in Joplin
    skill: joplin-search
    inputs: {query: boiler service}
  - goal: mark the "Order ink" to-do as completed in Joplin
    skill: joplin-done
    inputs: {todo: Order ink}
  - goal: make a PDF of my Itinerary note in Joplin
    skill: joplin-export-pdf
    inputs: {note: Itinerary}
  - goal: log a 12.80 expense for Parking in GnuCash
    skill: gnucash-expense
    inputs: {amount: '12.80', description: Parking}
  - goal: GnuCash profit and loss report please
    skill: gnucash-profit
    inputs: {}
  - goal: call this Konsole tab staging
    skill: konsole-rename-tab
    inputs: {title: staging}
  - goal: wipe Konsole's scrollback
    skill: konsole-clear
    inputs: {}
  - goal: restart the jenkins VM in virt-manager
    skill: virtual-machine-manager-reboot
    inputs: {vm: jenkins}
  - goal: make a copy of the VM golden named worker3 in Virtual Machine Manager
    skill: virtual-machine-manager-clone
    inputs: {vm: golden, name: worker3}
  - goal: show me firewall's console in virt-manager
    skill: virtual-machine-manager-console
    inputs: {vm: firewall}
  - goal: execute "select * from plans" in DBeaver
    skill: dbeaver-query
    inputs: {sql: select * from plans}
  - goal: in DBeaver give the orders table a new boolean column called is_gift
    skill: dbeaver-add-column
    inputs: {table: orders, data_type: boolean, column: is_gift}
  - goal: tidy up the SQL formatting in DBeaver
    skill: dbeaver-format
    inputs: {}
  - goal: give the lead Carla Mendes to Hugo in Clientra
    skill: clientra-assign-lead
    inputs: {lead: Carla Mendes, owner: Hugo}
  - goal: open the sales pipeline
    skill: clientra-pipeline
    inputs: {}
  - goal: in Clientra, change Wei Zhang's phone number to 555-0190
    skill: clientra-phone
    inputs: {contact: Wei Zhang, phone: 555-0190}
  - goal: bill Northwind for 1250 with a new Ledgerly invoice
    skill: ledgerly-invoice
    inputs: {customer: Northwind, amount: '1250'}
  - goal: create a new supplier Green Couriers in Ledgerly
    skill: ledgerly-supplier
    inputs: {name: Green Couriers}
  - goal: please re-open Deskhive ticket 4901
    skill: deskhive-reopen
    inputs: {ticket: '4901'}
  - goal: leave an internal note on ticket 5233 saying "waiting for the vendor"
    skill: deskhive-note
    inputs: {ticket: '5233', note: waiting for the vendor}
  - goal: get my November payslip
    skill: staffnest-payslip
    inputs: {month: November}
  - goal: Staffnest, clock me out
    skill: staffnest-clock-out
    inputs: {}
  - goal: sign me up for the Fire Safety course on Staffnest
    skill: staffnest-course
    inputs: {course: Fire Safety}
  - goal: change LM-330's price to 24.50 in Stockpilot
    skill: stockpilot-price
    inputs: {sku: LM-330, price: '24.50'}
  - goal: show what's running low in Stockpilot
    skill: stockpilot-low
    inputs: {}
near_misses:
  - goal: hide the toolbar in Thunar
    near: thunar-show-hidden
  - goal: remove Music from the Thunar side pane
    near: thunar-bookmark
  - goal: don't permanently delete keys.txt with Nautilus
    near: nautilus-delete
  - goal: hide line numbers in Mousepad
    near: mousepad-line-numbers
  - goal: disable the Git Blame plugin in Kate
    near: kate-plugin
  - goal: unfold all top level code blocks in Kate
    near: kate-fold
  - goal: pull the latest commits in VS Code
    near: vs-code-push
  - goal: reject all tracked changes in LibreOffice Writer
    near: libreoffice-writer-accept-all
  - goal: make the selected text italic in Writer
    near: libreoffice-writer-bold
  - goal: make a bar chart from A1:C12 in Calc
    near: libreoffice-calc-pie-chart
  - goal: unhide slide 3 in Impress
    near: libreoffice-impress-hide-slide
  - goal: forward this email in Thunderbird
    near: thunderbird-forward
  - goal: unsubscribe from the feed https://blog.example/atom in Thunderbird
    near: thunderbird-feed
  - goal: decline the meeting invitation in Evolution
    near: evolution-accept
  - goal: unpin this tab in Firefox
    near: firefox-pin
  - goal: how do I clear my Firefox browsing history?
    near: firefox-clear-history
  - goal: let call.example use the microphone in Chromium
    near: chromium-camera
  - goal: unmute VLC
    near: vlc-mute
  - goal: burn an audio CD with Rhythmbox
    near: rhythmbox-rip
  - goal: delete the track Drums in Audacity
    near: audacity-mute-track
  - goal: add echo in Audacity
    near: audacity-reverb
  - goal: flip the image vertically in GIMP
    near: gimp-flip
  - goal: draw a star of radius 25 in Inkscape
    near: inkscape-circle
  - goal: unlock the layer Guides in Inkscape
    near: inkscape-lock-layer
  - goal: unflag this photo in Shotwell
    near: shotwell-flag
  - goal: remove the Blur effect from the clip in Kdenlive
    near: kdenlive-effect
  - goal: stop streaming in OBS Studio
    near: obs-studio-start-stream
  - goal: 'unmute the channel #builds in Slack'
    near: slack-mute
  - goal: create a private Discord channel named mods
    near: slack-create
  - goal: unblock Victor on Telegram
    near: telegram-block
  - goal: unban @rex:example.org in Element
    near: element-ban
  - goal: lower my hand in Zoom
    near: zoom-raise-hand
  - goal: do not record this Zoom meeting
    near: zoom-record
  - goal: make Book club repeat monthly in GNOME Calendar
    near: gnome-calendar-repeat
  - goal: turn off night light in Settings
    near: gnome-settings-night-light
  - goal: remove the printer DeskJet in Settings
    near: gnome-settings-printer
  - goal: delete pages 4-6 from Okular
    near: okular-print
  - goal: stop the Calibre content server
    near: calibre-server
  - goal: export passwords to all.csv from KeePassXC
    near: keepassxc-import
  - goal: delete the group Shopping in KeePassXC
    near: keepassxc-group
  - goal: resume all torrents in Transmission
    near: transmission-pause-all
  - goal: turn off synchronized browsing in FileZilla
    near: filezilla-sync
  - goal: use active mode in FileZilla
    near: filezilla-passive
  - goal: delete the notebook called Uni in Joplin
    near: joplin-notebook
  - goal: sort the notes by date in Joplin
    near: joplin-sort
  - goal: delete the account Store card in GnuCash
    near: gnucash-hide-account
  - goal: delete the Konsole profile named Demo
    near: konsole-new-profile
  - goal: delete the snapshot old of web in virt-manager
    near: virtual-machine-manager-revert
  - goal: drop the table logs in DBeaver
    near: dbeaver-truncate
  - goal: restore the database crm in DBeaver
    near: dbeaver-backup
  - goal: delete the deal Trial from Clientra
    near: clientra-delete-contact
  - goal: reject the expense claim EXP-48 in Ledgerly
    near: ledgerly-approve
  - goal: escalate the ticket in Deskhive
    near: deskhive-escalate
  - goal: deny the leave request of Piet Jansen in Staffnest
    near: staffnest-approve-leave
  - goal: take order SO-790 off hold in Stockpilot
    near: stockpilot-hold
  - goal: make deploy.sh non-executable in Thunar
    near: thunar-executable
  - goal: copy slides.odp using Thunar
    near: thunar-copy
  - goal: remove the Size column from the Nautilus list
    near: nautilus-add-column
  - goal: delete the current line in Mousepad
    near: mousepad-duplicate-line
  - goal: convert spaces to tabs in Mousepad
    near: mousepad-tabs-to-spaces
  - goal: delete the Kate session scratch
    near: kate-save-session
  - goal: delete the git branch hotfix in VS Code
    near: vs-code-new-branch
  - goal: turn off auto save in VS Code
    near: vs-code-autosave
  - goal: remove the page numbers in Writer
    near: libreoffice-writer-page-numbers
  - goal: sort by column B descending in LibreOffice Calc
    near: libreoffice-calc-sort
  - goal: delete column G in Calc
    near: libreoffice-calc-hide-column
  - goal: can Impress save as a PowerPoint file?
    near: libreoffice-impress-save-pptx
  - goal: empty the Drafts folder in Thunderbird
    near: thunderbird-empty-trash
  - goal: delete the selected message in Evolution only if it is older than a year
    near: evolution-delete
  - goal: remove the add-on Dark Reader in Firefox
    near: firefox-addon
  - goal: block pop-ups from ads.example in Firefox
    near: firefox-popups
  - goal: close the tabs to the left in Chromium
    near: chromium-close-right
  - goal: delay the audio by 300 ms in VLC
    near: vlc-subtitle-delay
  - goal: skip to the previous chapter in VLC
    near: vlc-next-chapter
  - goal: rename the Rhythmbox playlist Gym
    near: rhythmbox-delete-playlist
  - goal: start recording in Audacity at 6am tomorrow
    near: audacity-record
  - goal: rotate the image 90 degrees counterclockwise in GIMP
    near: gimp-rotate
  - goal: lock the layer Portrait in GIMP
    near: gimp-hide-layer
  - goal: lower the selected object to the bottom in Inkscape
    near: inkscape-raise
  - goal: what does auto enhance do to the photo in Shotwell
    near: shotwell-enhance
  - goal: disable proxy clips in Kdenlive
    near: kdenlive-proxy
  - goal: delete the marker at the playhead in Kdenlive
    near: kdenlive-marker
  - goal: mute the desktop audio in OBS
    near: obs-studio-mute-mic
  - goal: create a scene in OBS
    near: obs-studio-new-scene
  - goal: delete the last message in Slack
    near: slack-pin
  - goal: remove Pavel from the group Chess in Telegram
    near: telegram-add-member
  - goal: send the photo dog.jpg to Mila in WhatsApp
    near: telegram-photo
  - goal: remove the room Design from favourites in Element
    near: element-favourite
  - goal: unlock the Zoom meeting
    near: zoom-lock
  - goal: show the year view in GNOME Calendar
    near: gnome-calendar-month
  - goal: disconnect from the VPN Campus in Settings
    near: gnome-settings-vpn
  - goal: delete the user account for Sam Hill in GNOME Settings
    near: gnome-settings-user
  - goal: remove the bookmark from this page in Okular
    near: okular-bookmark
  - goal: hide the thumbnails panel in Okular
    near: okular-thumbnails
  - goal: set the publisher of Persuasion to Penguin in Calibre
    near: calibre-author
  - goal: remove the attachment codes.txt from the entry Bank in KeePassXC
    near: keepassxc-attach
  - goal: give Manjaro low priority in Transmission
    near: transmission-priority
  - goal: delete the local file temp.php in FileZilla
    near: filezilla-delete
  - goal: stop sharing the notebook Garden with lee@example.org in Joplin
    near: joplin-share
  - goal: unpost the invoice 000031 in GnuCash
    near: gnucash-post
  - goal: split Konsole top and bottom
    near: konsole-split
  - goal: shut down the VM kali in VirtualBox
    near: virtual-machine-manager-shutdown
  - goal: turn on auto-commit in DBeaver
    near: dbeaver-autocommit
  - goal: export all contacts from Clientra except the ones in Germany
    near: clientra-export
  - goal: end the campaign named Winter sale in Clientra
    near: clientra-campaign
  - goal: what happens if I void invoice INV-301 in Ledgerly?
    near: ledgerly-void
  - goal: stop watching ticket 5090 in Deskhive
    near: deskhive-watch
  - goal: close ticket 5301 in Deskhive once the customer has replied
    near: deskhive-close
  - goal: book a parking space for Thursday in Staffnest
    near: staffnest-desk
  - goal: print the packing slip for order SO-655 in Stockpilot
    near: stockpilot-pick
