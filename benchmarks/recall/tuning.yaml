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
