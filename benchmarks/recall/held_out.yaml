# Goals held out for measuring skill recall, not for tuning it: rewordings and near misses of library.yaml, model-labelled.
reworded:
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
