# Goals held out from tuning skill recall, only for measuring: rewordings and near misses of
# library.yaml, about skills drawn at random from those that tuning does not use. In English unless
# a language is given; model-written and model-labelled.
reworded:
  - goal: tira borrador_viejo.odt a la papelera con Thunar
    skill: thunar-trash
    inputs: {file: borrador_viejo.odt}
    language: es
  - goal: 'Thunar: I need a shell in the firmware folder'
    skill: thunar-terminal
    inputs: {folder: firmware}
  - goal: Could you make a password-protected zip of Medical in Nautilus? Use otter-91 as the password.
    skill: nautilus-encrypted-zip
    inputs: {folder: Medical, password: otter-91}
  - goal: the files I've selected in Nautilus should say Lisbon in their names instead of DSC
    skill: nautilus-batch-rename
    inputs: {existing_text: DSC, replacement: Lisbon}
  - goal: long lines keep running off the edge in Mousepad, make them wrap
    skill: mousepad-wrap-on
    inputs: {}
  - goal: mousepad save every tab
    skill: mousepad-save-all
    inputs: {}
  - goal: Put the cursor on line 764 in Kate, please.
    skill: kate-go-to-line
    inputs: {line: '764'}
  - goal: Blende in Kate die Minimap in der Bildlaufleiste ein
    skill: kate-minimap
    inputs: {}
    language: de
  - goal: let's work on ~/dev/weather-api, bring that directory up in VS Code
    skill: vs-code-open-folder
    inputs: {folder: ~/dev/weather-api}
  - goal: Kannst du mir in VS Code das Repository https://git.example/team/kasse.git klonen?
    skill: vs-code-clone
    inputs: {repository_url: 'https://git.example/team/kasse.git'}
    language: de
  - goal: I'd like to see this Markdown rendered in VS Code
    skill: vs-code-preview
    inputs: {}
  - goal: drop floorplan.jpg into my Writer document
    skill: libreoffice-writer-image
    inputs: {image: floorplan.jpg}
  - goal: Leave a comment here in Writer that says "source needed, ask Petra"
    skill: libreoffice-writer-comment
    inputs: {comment: 'source needed, ask Petra'}
  - goal: In Calc I want low, medium, high as a drop-down list in G5
    skill: libreoffice-calc-dropdown
    inputs: {cell: G5, entries: 'low, medium, high'}
  - goal: Would you turn this Calc spreadsheet into a PDF? Call it rota-may.pdf
    skill: libreoffice-calc-export-pdf
    inputs: {file_name: rota-may.pdf}
  - goal: 'Impress: put "Any questions?" on the slide in a text box'
    skill: libreoffice-impress-text-box
    inputs: {text: 'Any questions?'}
  - goal: Ich möchte in Impress meinen Vortrag mit Zeitmessung proben
    skill: libreoffice-impress-rehearse
    inputs: {}
    language: de
  - goal: give this mail the Later tag in thunderbird
    skill: thunderbird-tag
    inputs: {tag: Later}
  - goal: Thunderbird-Ordner komprimieren
    skill: thunderbird-compact
    inputs: {}
    language: de
  - goal: Can you group my Thunderbird messages by thread?
    skill: thunderbird-threads
    inputs: {}
  - goal: Apunta en Evolution una nota que diga "el fontanero viene el jueves"
    skill: evolution-memo
    inputs: {text: el fontanero viene el jueves}
    language: es
  - goal: Markiere diese Nachricht in Evolution bitte zur Nachverfolgung.
    skill: evolution-follow-up
    inputs: {}
    language: de
  - goal: Der Ordner Kram soll in Evolution ab jetzt Ablage heißen
    skill: evolution-rename-folder
    inputs: {folder: Kram, new_name: Ablage}
    language: de
  - goal: ugh, this Firefox tab is blaring, silence it
    skill: firefox-mute
    inputs: {}
  - goal: guárdame esta página de Firefox en PDF con el nombre reserva.pdf
    skill: firefox-save-pdf
    inputs: {file_name: reserva.pdf}
    language: es
  - goal: What password does Firefox have stored for library.example?
    skill: firefox-password
    inputs: {site: library.example}
  - goal: chromium devtools
    skill: chromium-devtools
    inputs: {}
  - goal: Send this Chromium tab over to the Kitchen Display so I can watch it there
    skill: chromium-cast
    inputs: {device: Kitchen Display}
  - goal: speicher die Wiedergabeliste von VLC unter sommerfest.xspf
    skill: vlc-save-playlist
    inputs: {file_name: sommerfest.xspf}
    language: de
  - goal: The video's upside down in VLC. Turn it 180 degrees.
    skill: vlc-rotate
    inputs: {degrees: '180'}
  - goal: put on Wichita Lineman in Rhythmbox
    skill: rhythmbox-play-song
    inputs: {title: Wichita Lineman}
  - goal: Get rid of everything that's queued up in Rhythmbox
    skill: rhythmbox-clear-queue
    inputs: {}
  - goal: I'd like a 7 second crossfade between songs in Rhythmbox
    skill: rhythmbox-crossfade
    inputs: {seconds: '7'}
  - goal: ok that's a wrap, end the Audacity recording
    skill: audacity-stop
    inputs: {}
  - goal: 'Audacity: normalise, peak at -3 dB'
    skill: audacity-normalize
    inputs: {peak: '-3'}
  - goal: Please make the tempo 15 percent faster in Audacity
    skill: audacity-tempo
    inputs: {percent: '15'}
  - goal: Aplana la imagen en GIMP
    skill: gimp-flatten
    inputs: {}
    language: es
  - goal: mach das Bild in GIMP um 35 heller
    skill: gimp-brightness
    inputs: {amount: '35'}
    language: de
  - goal: turn this picture into its colour negative with GIMP
    skill: gimp-invert
    inputs: {}
  - goal: Load badge-v2.svg into Inkscape for me
    skill: inkscape-open
    inputs: {file: badge-v2.svg}
  - goal: make one group out of the shapes I have selected in Inkscape
    skill: inkscape-group
    inputs: {}
  - goal: In Inkscape, using Fira Sans, write "Grand Opening"
    skill: inkscape-text
    inputs: {text: Grand Opening, font: Fira Sans}
  - goal: The selected photos in Shotwell shouldn't be tagged wedding, take that off them
    skill: shotwell-untag
    inputs: {tag: wedding}
  - goal: I love this shot in Shotwell, make it my wallpaper
    skill: shotwell-background
    inputs: {}
  - goal: need a title card in Kdenlive with the words "Three Years Later"
    skill: kdenlive-title
    inputs: {text: Three Years Later}
  - goal: Have the two selected clips dissolve into each other in Kdenlive.
    skill: kdenlive-dissolve
    inputs: {}
  - goal: Effects layout in Kdenlive please
    skill: kdenlive-layout
    inputs: {layout: Effects}
  - goal: Füg in OBS meine Webcam Brio 300 als Quelle hinzu
    skill: obs-studio-webcam
    inputs: {device: Brio 300}
    language: de
  - goal: can you chroma key the Facecam source in OBS
    skill: obs-studio-chroma
    inputs: {source: Facecam}
  - goal: quita mi estado de Slack, por favor
    skill: slack-clear-status
    inputs: {}
    language: es
  - goal: Dig through Slack for anything mentioning parking permits
    skill: slack-search
    inputs: {query: parking permits}
  - goal: I'm stepping out, flip my Slack presence to away
    skill: slack-away
    inputs: {}
  - goal: Set up a new folder for my Telegram chats and call it Neighbours
    skill: telegram-folder
    inputs: {folder_name: Neighbours}
  - goal: take me to my saved messages on telegram
    skill: telegram-saved
    inputs: {}
  - goal: En Element, mándale a @nuria:example.net una invitación a la sala Compras
    skill: element-invite
    inputs: {user: '@nuria:example.net', room: Compras}
    language: es
  - goal: Back up my Element room encryption keys into element-e2e.txt
    skill: element-export-keys
    inputs: {file: element-e2e.txt}
  - goal: find where somebody mentioned train tickets in this Element room
    skill: element-search
    inputs: {query: train tickets}
  - goal: I want Zoom's sound to come out of the Jabra Evolve
    skill: zoom-speaker
    inputs: {device: Jabra Evolve}
  - goal: get me out of this Zoom call
    skill: zoom-leave
    inputs: {}
  - goal: In GNOME Calendar, 21:15 should be the finishing time for Choir practice
    skill: gnome-calendar-end-time
    inputs: {event: Choir practice, end_time: '21:15'}
  - goal: Hi! Could you start a separate calendar in GNOME Calendar? Name it Allotment.
    skill: gnome-calendar-new-calendar
    inputs: {calendar_name: Allotment}
  - goal: activate bluetooth in settings
    skill: gnome-settings-bluetooth-on
    inputs: {}
  - goal: Go into GNOME Settings and change my default web browser to Vivaldi
    skill: gnome-settings-browser
    inputs: {browser: Vivaldi}
  - goal: 'Okular: store this PDF under the name lease-reviewed.pdf'
    skill: okular-save-as
    inputs: {file_name: lease-reviewed.pdf}
  - goal: There's a table on page 31 in Okular, grab it to the clipboard
    skill: okular-copy-table
    inputs: {page: '31'}
  - goal: Have Calibre mail gran@example.net the book Little Women
    skill: calibre-email
    inputs: {book: Little Women, address: gran@example.net}
  - goal: Calibre should list The Subtle Knife as book 2 in the His Dark Materials series
    skill: calibre-series
    inputs: {book: The Subtle Knife, number: '2', series: His Dark Materials}
  - goal: see if there's anything matching airline in KeePassXC
    skill: keepassxc-search
    inputs: {query: airline}
  - goal: Run KeePassXC's health check on my passwords
    skill: keepassxc-health
    inputs: {}
  - goal: Set KeePassXC to wipe the clipboard 45 seconds after I copy something
    skill: keepassxc-clipboard
    inputs: {seconds: '45'}
  - goal: load freebsd-14.torrent in transmission
    skill: transmission-add
    inputs: {file: freebsd-14.torrent}
  - goal: I need the magnet link for Rocky Linux on my clipboard, it's in Transmission
    skill: transmission-copy-magnet
    inputs: {torrent: Rocky Linux}
  - goal: Let me see the stats in Transmission
    skill: transmission-stats
    inputs: {}
  - goal: Connect to Client Blog from my FileZilla site manager
    skill: filezilla-site
    inputs: {site: Client Blog}
  - goal: FileZilla's file list looks stale, reload it
    skill: filezilla-refresh
    inputs: {}
  - goal: make FileZilla wait 180 seconds before it times out
    skill: filezilla-timeout
    inputs: {seconds: '180'}
  - goal: At 16:45 I want Joplin to alert me about my Collect parcel to-do
    skill: joplin-alarm
    inputs: {todo: Collect parcel, time: '16:45'}
  - goal: Cambia el destino de sincronización de Joplin a Dropbox
    skill: joplin-target
    inputs: {target: Dropbox}
    language: es
  - goal: grab a markdown link for my Bike repairs note in Joplin
    skill: joplin-link
    inputs: {note: Bike repairs}
  - goal: ¿Puedes cambiarle el nombre a la cuenta Varios en GnuCash? Ponle Gastos menores
    skill: gnucash-rename-account
    inputs: {account: Varios, new_name: Gastos menores}
    language: es
  - goal: I've moved to Switzerland, so GnuCash should use CHF by default
    skill: gnucash-currency
    inputs: {currency: CHF}
  - goal: Kindly run Check & Repair over every GnuCash account.
    skill: gnucash-repair
    inputs: {}
  - goal: use my Presentation profile in Konsole
    skill: konsole-switch-profile
    inputs: {profile: Presentation}
  - goal: mándale la señal HUP al proceso que está corriendo en Konsole
    skill: konsole-signal
    inputs: {signal: HUP}
    language: es
  - goal: Mach mal ein Bildschirmfoto vom Gastsystem in virt-manager
    skill: virtual-machine-manager-screenshot
    inputs: {}
    language: de
  - goal: 'The machine ubuntu-clone in Virtual Machine Manager needs a better name: ci-runner'
    skill: virtual-machine-manager-rename
    inputs: {vm: ubuntu-clone, name: ci-runner}
  - goal: have virt-manager graph how much RAM is being used
    skill: virtual-machine-manager-graph
    inputs: {}
  - goal: necesito un editor SQL nuevo en DBeaver
    skill: dbeaver-editor
    inputs: {}
    language: es
  - goal: Pull up the list of queries I ran earlier in DBeaver
    skill: dbeaver-history
    inputs: {}
  - goal: New 8500 deal for Clientra, name it Harbour signage
    skill: clientra-new-deal
    inputs: {deal_name: Harbour signage, amount: '8500'}
  - goal: Which of my Clientra activities are past due?
    skill: clientra-overdue
    inputs: {}
  - goal: get me the PDF of INV-462 out of Ledgerly
    skill: ledgerly-download
    inputs: {invoice_number: INV-462}
  - goal: Please give the customer their money back for PAY-208 in Ledgerly.
    skill: ledgerly-refund
    inputs: {payment_id: PAY-208}
  - goal: We've got a new customer, Moss Joinery (accounts@moss.example). Enter them in Ledgerly
    skill: ledgerly-customer
    inputs: {name: Moss Joinery, email: accounts@moss.example}
  - goal: Answer "Your replacement ships tomorrow" on Deskhive ticket 6127
    skill: deskhive-reply
    inputs: {ticket: '6127', message: Your replacement ships tomorrow}
  - goal: back at my desk, switch my Deskhive status to available
    skill: deskhive-available
    inputs: {}
  - goal: Morning! Punch me in on Staffnest
    skill: staffnest-clock-in
    inputs: {}
  - goal: find Ingrid Solberg's entry in Staffnest
    skill: staffnest-profile
    inputs: {employee: Ingrid Solberg}
  - goal: time for a stocktake, kick one off in Stockpilot
    skill: stockpilot-count
    inputs: {}
  - goal: The buyer backed out of SO-913, so call that order off in Stockpilot
    skill: stockpilot-cancel
    inputs: {order: SO-913}
near_misses:
  - goal: delete all files matching *.bak in Thunar
    near: thunar-select-pattern
  - goal: I want Nautilus to open items with a double click again
    near: nautilus-single-click
  - goal: redo the last file operation in Nautilus
    near: nautilus-undo
  - goal: close this tab in Mousepad
    near: mousepad-new-tab
  - goal: Get the terminal panel in Kate out of my way
    near: kate-terminal
  - goal: 'Kate: close all documents, this one too'
    near: kate-close-others
  - goal: change the VS Code file icon theme to Seti
    near: vs-code-theme
  - goal: Remove the link to https://shop.example from the text "order here" in Writer
    near: libreoffice-writer-hyperlink
  - goal: Could you hide the sheet Salaries in Calc?
    near: libreoffice-calc-delete-sheet
  - goal: what is the slide sorter in Impress for?
    near: libreoffice-impress-sorter
  - goal: In Thunderbird, stop filtering mail from deals@example.net into Offers
    near: thunderbird-filter
  - goal: never load remote images for this message in Evolution
    near: evolution-remote-images
  - goal: have Firefox ask me where to save each download
    near: firefox-download-folder
  - goal: show the bookmarks bar in Brave
    near: chromium-show-bar
  - goal: take Dutch out of Chromium's preferred languages
    near: chromium-language
  - goal: pause VLC when this episode is over
    near: vlc-pause
  - goal: Schalte den Equalizer in VLC aus
    near: vlc-equalizer
    language: de
  - goal: turn repeat on in Rhythmbox
    near: rhythmbox-shuffle-on
  - goal: Wie importiert man eigentlich eine Audiodatei in Audacity?
    near: audacity-import
    language: de
  - goal: 'set the background colour to #114477 in GIMP'
    near: gimp-foreground
  - goal: Unlink the selected clone in Inkscape, please
    near: inkscape-clone
  - goal: no imprimas esta foto a 10x15 en Shotwell
    near: shotwell-print
    language: es
  - goal: restore the archived Kdenlive project from OldEdits
    near: kdenlive-archive
  - goal: which stream key is OBS set to right now?
    near: obs-studio-stream-key
  - goal: unfollow this thread in Slack
    near: slack-thread
  - goal: bring the chat Five-a-side back out of the archive in Telegram
    near: telegram-archive
  - goal: Stop sharing my location in Element.
    near: element-location
  - goal: share a whiteboard in Zoom
    near: zoom-share
  - goal: In GNOME Calendar rename the calendar Uni to Lectures
    near: gnome-calendar-rename-event
  - goal: remove the calendar Netball from GNOME Calendar, but only if it has no upcoming events
    near: gnome-calendar-remove-calendar
  - goal: set the power mode to Power Saver in Settings whenever the battery drops below 30%
    near: gnome-settings-power
  - goal: record sound through the Yeti microphone in GNOME Settings
    near: gnome-settings-output
  - goal: open syllabus.pdf in Evince
    near: okular-open
  - goal: okular, rotate the pages to the left
    near: okular-rotate
  - goal: Lösche in Calibre die virtuelle Bibliothek Krimis
    near: calibre-virtual
    language: de
  - goal: download the favicon for just the entry Pharmacy in KeePassXC
    near: keepassxc-favicons
  - goal: Is it safe to open magnet links in Transmission?
    near: transmission-magnet
  - goal: change the password saved for editor on ftp.example.net to quince8 in FileZilla
    near: filezilla-connect
  - goal: switch Joplin's web clipper off
    near: joplin-clipper
  - goal: email the GnuCash cash flow report to my accountant
    near: gnucash-cash-flow
  - goal: open a new window in Konsole
    near: konsole-new-tab
  - goal: have Konsole start in full screen
    near: konsole-directory
  - goal: what would I lose if I deleted the virtual machine legacy-erp in virt-manager?
    near: virtual-machine-manager-delete
  - goal: delete the connection analytics-dev in DBeaver
    near: dbeaver-disconnect
  - goal: Withdraw the quote we sent for Depot lighting in Clientra
    near: clientra-quote
  - goal: 'Clientra: the company Fernhill shouldn''t be tagged Prospect any more'
    near: clientra-tag
  - goal: cancel the purchase order to Boxmart for envelopes in Ledgerly
    near: ledgerly-order
  - goal: quítale la etiqueta hardware al ticket 6340 en Deskhive
    near: deskhive-tag
    language: es
  - goal: How many sick days have I reported in Staffnest this year?
    near: staffnest-sick
  - goal: import a product catalogue into Stockpilot
    near: stockpilot-export
