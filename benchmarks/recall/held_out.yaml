# Goals held out from tuning skill recall: rewordings and near misses of library.yaml, model-written and model-labelled.
reworded:
  - goal: pack Recipes into an archive called recipes.zip using Thunar
    skill: thunar-compress
    inputs: {folder: Recipes, archive_name: recipes.zip}
  - goal: Thunar, get minutes.docx back out of the trash
    skill: thunar-restore
    inputs: {file: minutes.docx}
  - goal: display the files as a list in Thunar
    skill: thunar-list-view
    inputs: {}
  - goal: unstar itinerary.pdf in Nautilus
    skill: nautilus-unstar
    inputs: {file: itinerary.pdf}
  - goal: with Nautilus, make glacier.png my desktop background
    skill: nautilus-wallpaper
    inputs: {image: glacier.png}
  - goal: put a copy of warranty.pdf in Public with Nautilus
    skill: nautilus-copy
    inputs: {file: warranty.pdf, destination: Public}
  - goal: get rid of the trailing whitespace in Mousepad
    skill: mousepad-strip
    inputs: {}
  - goal: add "call the plumber" to the end of the document in Mousepad
    skill: mousepad-append
    inputs: {text: call the plumber}
  - goal: change Mousepad's color scheme to Oblivion
    skill: mousepad-scheme
    inputs: {color_scheme: Oblivion}
  - goal: 'Kate: look for "connection refused" in every file in logs'
    skill: kate-search-folder
    inputs: {text: connection refused, folder: logs}
  - goal: alphabetize the lines I selected in Kate
    skill: kate-sort-lines
    inputs: {}
  - goal: make the indentation 8 wide in Kate
    skill: kate-indent-width
    inputs: {width: '8'}
  - goal: remove the GitLens extension from VS Code
    skill: vs-code-uninstall-extension
    inputs: {extension: GitLens}
  - goal: in VS Code, jump to where loadSettings is defined
    skill: vs-code-definition
    inputs: {symbol: loadSettings}
  - goal: bump the VS Code editor font size up to 18
    skill: vs-code-font-size
    inputs: {font_size: '18'}
  - goal: make the page header in Writer say "Tenant Handbook"
    skill: libreoffice-writer-header
    inputs: {text: Tenant Handbook}
  - goal: turn on track changes in LibreOffice Writer
    skill: libreoffice-writer-track-on
    inputs: {}
  - goal: print out my Writer document, 5 copies please
    skill: libreoffice-writer-print
    inputs: {copies: '5'}
  - goal: remove row 38 from the Calc sheet
    skill: libreoffice-calc-delete-row
    inputs: {row: '38'}
  - goal: make column G 6 cm wide in Calc
    skill: libreoffice-calc-column-width
    inputs: {column: G, width: 6 cm}
  - goal: build a pivot table out of B1:K90
    skill: libreoffice-calc-pivot
    inputs: {range: B1:K90}
  - goal: in Impress, drag slide 12 up to position 3
    skill: libreoffice-impress-move-slide
    inputs: {slide: '12', position: '3'}
  - goal: put "Spring Summit 2026" in the footer of my Impress slides
    skill: libreoffice-impress-footer
    inputs: {footer_text: Spring Summit 2026}
  - goal: number the slides in Impress
    skill: libreoffice-impress-numbers
    inputs: {}
  - goal: answer the open email in Thunderbird with "Tuesday suits me"
    skill: thunderbird-reply
    inputs: {body: Tuesday suits me}
  - goal: save Marek Dvorak to my Thunderbird contacts, address marek@example.net
    skill: thunderbird-contact
    inputs: {name: Marek Dvorak, email: marek@example.net}
  - goal: put Thunderbird into offline mode
    skill: thunderbird-offline
    inputs: {}
  - goal: show me the emails Gustavo sent me in Evolution
    skill: evolution-search
    inputs: {sender: Gustavo}
  - goal: new Evolution task "Order toner", due next Wednesday
    skill: evolution-task
    inputs: {summary: Order toner, due_date: next Wednesday}
  - goal: blind copy legal@example.com on this Evolution message
    skill: evolution-bcc
    inputs: {address: legal@example.com}
  - goal: look up "sourdough starter tips" on the web with Firefox
    skill: firefox-search
    inputs: {query: sourdough starter tips}
  - goal: screenshot the whole page in Firefox
    skill: firefox-screenshot
    inputs: {}
  - goal: switch Firefox's default search engine to Ecosia
    skill: firefox-engine
    inputs: {search_engine: Ecosia}
  - goal: open a Chromium window in incognito mode
    skill: chromium-incognito
    inputs: {}
  - goal: turn off the Dark Reader extension in Chromium
    skill: chromium-disable-extension
    inputs: {extension: Dark Reader}
  - goal: 'Chromium: start a tab group named Flat hunting with this tab'
    skill: chromium-group
    inputs: {group_name: Flat hunting}
  - goal: change VLC's playback speed to 0.75x
    skill: vlc-speed
    inputs: {speed: 0.75x}
  - goal: append lecture09.mp4 to the playlist in VLC
    skill: vlc-enqueue
    inputs: {file: lecture09.mp4}
  - goal: have VLC play this video on repeat
    skill: vlc-loop
    inputs: {}
  - goal: Rhythmbox, back one song
    skill: rhythmbox-previous
    inputs: {}
  - goal: add "Paper Planes" to the play queue in Rhythmbox
    skill: rhythmbox-queue
    inputs: {song: Paper Planes}
  - goal: turn Rhythmbox down to 15 percent volume
    skill: rhythmbox-volume
    inputs: {volume: '15'}
  - goal: highlight the audio between 1:05 and 2:40 in Audacity
    skill: audacity-select
    inputs: {start: '1:05', end: '2:40'}
  - goal: make the selected audio run backwards in Audacity
    skill: audacity-reverse
    inputs: {}
  - goal: shift the pitch 5 semitones in Audacity
    skill: audacity-pitch
    inputs: {semitones: '5'}
  - goal: start a blank GIMP image, 1200 by 628
    skill: gimp-new
    inputs: {width: '1200', height: '628'}
  - goal: fix the red eyes in this photo with GIMP
    skill: gimp-red-eye
    inputs: {}
  - goal: get rid of the Old logo layer in GIMP
    skill: gimp-delete-layer
    inputs: {layer: Old logo}
  - goal: make the stroke 5px thick in Inkscape
    skill: inkscape-stroke
    inputs: {width: 5px}
  - goal: Inkscape, switch snapping off
    skill: inkscape-snap-off
    inputs: {}
  - goal: save the Inkscape drawing as a 300 dpi PNG called badge.png
    skill: inkscape-export-png
    inputs: {dpi: '300', file_name: badge.png}
  - goal: turn this photo counterclockwise in Shotwell
    skill: shotwell-rotate-left
    inputs: {}
  - goal: in Shotwell, change the name of the event "Aug 17" to "Lake weekend"
    skill: shotwell-rename-event
    inputs: {event: Aug 17, name: Lake weekend}
  - goal: upload the selected photos from Shotwell to Piwigo
    skill: shotwell-publish
    inputs: {service: Piwigo}
  - goal: close up every gap on the timeline in Kdenlive
    skill: kdenlive-gaps
    inputs: {}
  - goal: at 00:02:31 put in the subtitle "Mind the step" in Kdenlive
    skill: kdenlive-subtitle
    inputs: {timecode: 00:02:31, text: Mind the step}
  - goal: silence the A4 track in Kdenlive
    skill: kdenlive-mute-track
    inputs: {track: A4}
  - goal: unhide the Scoreboard source in OBS
    skill: obs-studio-show-source
    inputs: {source: Scoreboard}
  - goal: set the OBS frame rate to 30 fps
    skill: obs-studio-fps
    inputs: {fps: '30'}
  - goal: delete my Outro scene in OBS Studio
    skill: obs-studio-remove-scene
    inputs: {scene: Outro}
  - goal: set a Slack reminder for 11am to send the agenda
    skill: slack-remind
    inputs: {time: 11am, reminder: send the agenda}
  - goal: get Noor into a huddle with me on Slack
    skill: slack-huddle
    inputs: {person: Noor}
  - goal: 'change the #support topic in Slack to "Refund questions only"'
    skill: slack-topic
    inputs: {channel: '#support', topic: Refund questions only}
  - goal: pass the last Telegram message on to Aunt Rosa
    skill: telegram-forward
    inputs: {contact: Aunt Rosa}
  - goal: log me out of all my other Telegram sessions
    skill: telegram-sessions
    inputs: {}
  - goal: change my profile photo on Telegram to hiking.jpg
    skill: telegram-avatar
    inputs: {image: hiking.jpg}
  - goal: kick @milo:example.net out of this Element room
    skill: element-kick
    inputs: {user: '@milo:example.net'}
  - goal: in Element, change the name I'm displayed under to Farah K
    skill: element-display-name
    inputs: {display_name: Farah K}
  - goal: turn off read receipts in Element
    skill: element-receipts
    inputs: {}
  - goal: type "slides are in the shared folder" into the chat on Zoom
    skill: zoom-chat
    inputs: {message: slides are in the shared folder}
  - goal: get me into Zoom meeting 845 220 731, the passcode is 5507
    skill: zoom-join
    inputs: {meeting_id: 845 220 731, passcode: '5507'}
  - goal: Zoom, take me off mute
    skill: zoom-unmute
    inputs: {}
  - goal: in GNOME Calendar, alert me 10 minutes ahead of Piano lesson
    skill: gnome-calendar-reminder
    inputs: {minutes: '10', event: Piano lesson}
  - goal: change the colour of the School calendar to purple in GNOME Calendar
    skill: gnome-calendar-color
    inputs: {calendar: School, color: purple}
  - goal: put "Moving day" in GNOME Calendar as an all-day event on October 6
    skill: gnome-calendar-all-day
    inputs: {title: Moving day, date: October 6}
  - goal: pair my Pixel Buds over Bluetooth
    skill: gnome-settings-pair
    inputs: {device: Pixel Buds}
  - goal: show the time in 24-hour format in GNOME Settings
    skill: gnome-settings-clock
    inputs: {}
  - goal: have the screen go blank after 12 minutes
    skill: gnome-settings-blank
    inputs: {minutes: '12'}
  - goal: in Okular, stick a note on page 14 that says "figures look outdated"
    skill: okular-note
    inputs: {page: '14', note: figures look outdated}
  - goal: display two pages side by side in Okular
    skill: okular-facing
    inputs: {}
  - goal: stamp this page as Confidential in Okular
    skill: okular-stamp
    inputs: {stamp: Confidential}
  - goal: give Persuasion a 3 star rating in Calibre
    skill: calibre-rate
    inputs: {book: Persuasion, rating: '3'}
  - goal: which books by Le Guin do I have in Calibre
    skill: calibre-search
    inputs: {author: Le Guin}
  - goal: use whale.png as the cover for "The Sea Wolf" in Calibre
    skill: calibre-cover
    inputs: {image: whale.png, book: The Sea Wolf}
  - goal: grab the one-time code for Fastmail from KeePassXC
    skill: keepassxc-copy-totp
    inputs: {entry: Fastmail}
  - goal: update my Spotify password in KeePassXC to lemon4tree
    skill: keepassxc-change
    inputs: {entry: Spotify, password: lemon4tree}
  - goal: have Transmission quit seeding once the ratio hits 1.5
    skill: transmission-ratio
    inputs: {ratio: '1.5'}
  - goal: bump Manjaro to the front of the queue in Transmission
    skill: transmission-queue-top
    inputs: {torrent: Manjaro}
  - goal: retry the transfers that failed in FileZilla
    skill: filezilla-retry
    inputs: {}
  - goal: on the server side in FileZilla, navigate to /srv/uploads
    skill: filezilla-cd
    inputs: {path: /srv/uploads}
  - goal: undelete my Garden plan note in Joplin
    skill: joplin-restore
    inputs: {note: Garden plan}
  - goal: jot down a Joplin note called "Gift list" that says "scarf for Nina"
    skill: joplin-new-note
    inputs: {title: Gift list, body: scarf for Nina}
  - goal: set up Hollis Plumbing as a new vendor in GnuCash
    skill: gnucash-vendor
    inputs: {company_name: Hollis Plumbing}
  - goal: reconcile my Visa account in GnuCash, the ending balance is 864.32
    skill: gnucash-reconcile
    inputs: {account: Visa, balance: '864.32'}
  - goal: make the Konsole text smaller
    skill: konsole-smaller
    inputs: {}
  - goal: write the output of Konsole to a file called build.log
    skill: konsole-save
    inputs: {file_name: build.log}
  - goal: give the jenkins VM 6 CPUs in virt-manager
    skill: virtual-machine-manager-cpus
    inputs: {vm: jenkins, cpus: '6'}
  - goal: suspend the centos9 virtual machine
    skill: virtual-machine-manager-pause
    inputs: {vm: centos9}
  - goal: show me the rows in the shipments table in DBeaver
    skill: dbeaver-data
    inputs: {table: shipments}
  - goal: 'DBeaver: index the tickets table on its owner_id column'
    skill: dbeaver-index
    inputs: {table: tickets, column: owner_id}
  - goal: we lost the Depot refit deal, reason "went with a competitor", record it in Clientra
    skill: clientra-lost
    inputs: {deal: Depot refit, reason: went with a competitor}
  - goal: turn the lead Yusuf Demir into a customer in Clientra
    skill: clientra-convert-lead
    inputs: {lead: Yusuf Demir}
  - goal: remind the customer to pay INV-318 through Ledgerly
    skill: ledgerly-remind
    inputs: {invoice_number: INV-318}
  - goal: I drove 86 km, add it to my mileage in Ledgerly
    skill: ledgerly-mileage
    inputs: {distance: '86'}
  - goal: I spent 40 minutes on ticket 6234, record that in Deskhive
    skill: deskhive-time
    inputs: {minutes: '40', ticket: '6234'}
  - goal: which Deskhive tickets are still unassigned
    skill: deskhive-unassigned
    inputs: {}
  - goal: trade my Sunday shift with Imani in Staffnest
    skill: staffnest-swap
    inputs: {date: Sunday, colleague: Imani}
  - goal: who's away today according to Staffnest
    skill: staffnest-who-out
    inputs: {}
  - goal: book in a delivery of 150 units of PK-742 in Stockpilot
    skill: stockpilot-receive
    inputs: {quantity: '150', sku: PK-742}
  - goal: where is shipment QL88410 right now? check Stockpilot
    skill: stockpilot-track
    inputs: {tracking_number: QL88410}
near_misses:
  - goal: turn off split view in Thunar
    near: thunar-split
  - goal: mount the drive TOSHIBA in Thunar
    near: thunar-eject
  - goal: disconnect from the server sftp://nas.example.net in Nautilus
    near: nautilus-connect
  - goal: disable auto indent in Mousepad
    near: mousepad-auto-indent
  - goal: print only page 2 of the document from Mousepad
    near: mousepad-print
  - goal: remove the bookmark from line 140 in Kate
    near: kate-bookmark
  - goal: unstage router.ts in VS Code
    near: vs-code-stage
  - goal: stop debugging in VS Code
    near: vs-code-debug
  - goal: delete the page break in Writer
    near: libreoffice-writer-page-break
  - goal: turn the selection into a numbered list in Writer
    near: libreoffice-writer-bullets
  - goal: unprotect the sheet with password cedar3 in Calc
    near: libreoffice-calc-protect
  - goal: insert a column before column D in Calc
    near: libreoffice-calc-insert-row
  - goal: make the slides 4:3 in Impress
    near: libreoffice-impress-widescreen
  - goal: don't archive the selected email in Thunderbird
    near: thunderbird-archive
  - goal: delete the contact list named Volunteers in Evolution
    near: evolution-contact-list
  - goal: import my Firefox bookmarks from saved.html
    near: firefox-export-bookmarks
  - goal: what does HTTPS-only mode do in Firefox?
    near: firefox-https-only
  - goal: allow third-party cookies in Chromium
    near: chromium-third-party
  - goal: delete the Chromium profile named Kids
    near: chromium-profile
  - goal: switch the audio track in VLC
    near: vlc-audio-track
  - goal: unsubscribe from the podcast https://talk.example/feed.xml in Rhythmbox
    near: rhythmbox-podcast
  - goal: remove the label "ad break" in Audacity
    near: audacity-label
  - goal: add a vertical guide at 350 pixels in GIMP
    near: gimp-guide
  - goal: sharpen the image in Krita
    near: gimp-sharpen
  - goal: intersect the selected paths in Inkscape
    near: inkscape-union
  - goal: split the selected event in Shotwell
    near: shotwell-merge-events
  - goal: delete a video track in Kdenlive
    near: kdenlive-video-track
  - goal: start recording in OBS in 20 minutes
    near: obs-studio-start-recording
  - goal: 'unarchive the channel #hackweek in Slack'
    near: slack-archive
  - goal: delete my last Slack message
    near: slack-edit
  - goal: unpin the chat with Henrik in Telegram
    near: telegram-pin
  - goal: end the video call in Element
    near: element-video-call
  - goal: hide the captions in Zoom
    near: zoom-captions
  - goal: blur my background in Teams
    near: zoom-blur
  - goal: hide the weather in GNOME Calendar
    near: gnome-calendar-weather
  - goal: remove the Polish keyboard layout in Settings
    near: gnome-settings-keyboard
  - goal: turn on do not disturb in Settings on weekends only
    near: gnome-settings-dnd
  - goal: how do I digitally sign a document with a certificate in Okular?
    near: okular-sign
  - goal: uninstall the Calibre plugin EpubMerge
    near: calibre-plugin
  - goal: do not delete the entry Pension in KeePassXC
    near: keepassxc-delete
  - goal: remove the tracker udp://open.example from Kali in Transmission
    near: transmission-tracker
  - goal: set the transfer type to ASCII in FileZilla
    near: filezilla-binary
  - goal: remove the tag urgent from the note Boiler in Joplin
    near: joplin-tag
  - goal: delete the budget in GnuCash
    near: gnucash-budget
  - goal: monitor this tab for activity in Konsole
    near: konsole-silence
  - goal: remove the 40 GB disk from media in virt-manager
    near: virtual-machine-manager-disk
  - goal: migrate wiki to another host in virt-manager
    near: virtual-machine-manager-migrate
  - goal: create a view named active_users in DBeaver
    near: dbeaver-create-table
  - goal: cancel the follow-up with Lars Holm on Friday in Clientra
    near: clientra-follow-up
  - goal: unlock the accounting period April in Ledgerly
    near: ledgerly-lock
  - goal: dispute the bill B-905 in Ledgerly
    near: ledgerly-bill
  - goal: unpublish the help article "Change your plan" in Deskhive
    near: deskhive-article
  - goal: approve the timesheet of Clara Wynn in Staffnest
    near: staffnest-timesheet
  - goal: close the job opening for Accountant in Staffnest
    near: staffnest-job
  - goal: delete the warehouse called East in Stockpilot
    near: stockpilot-warehouse
