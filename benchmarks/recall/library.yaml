# A library of skills for measuring recall, by application; model-written and model-labelled.
Thunar:
  rename: In Thunar, rename ${file=report.txt} to ${new_name=final.txt}
  show-hidden: show hidden files in Thunar
  new-folder: create a folder called ${folder_name=Invoices} in Thunar
  copy: copy ${file=budget.ods} to ${destination=Documents} using Thunar
  move: 'Thunar: move ${file=scan.pdf} into ${destination=Archive}'
  trash: send ${file=old.log} to the trash in Thunar
  empty-trash: empty the trash in Thunar
  go-to: open the folder ${location=/var/log} in Thunar
  bookmark: add ${folder=Projects} to the Thunar side pane
  compress: compress ${folder=Photos} into ${archive_name=photos.zip} with Thunar
  extract: extract ${archive=backup.tar.gz} here in Thunar
  sort-size: sort the files by size in Thunar
  list-view: switch Thunar to list view
  search: search for files named ${pattern=invoice} in Thunar
  properties: show the properties of ${file=video.mp4} in Thunar
  terminal: open a terminal in ${folder=src} from Thunar
  executable: make ${file=run.sh} executable in Thunar
  symlink: in Thunar make a link to ${file=config.ini}
  eject: eject the drive ${device=KINGSTON} in Thunar
  restore: restore ${file=draft.odt} from the trash in Thunar
  open-with: In Thunar open ${file=logo.png} with ${application=Pinta}
  split: turn on split view in Thunar
  new-file: new empty file ${file_name=todo.txt} in Thunar
  select-pattern: select all files matching ${pattern=*.jpg} in Thunar
  clear-recent: clear Thunar's recent files
Nautilus:
  rename: rename ${file=a.txt} as ${new_name=b.txt} in Nautilus
  show-hidden: make Nautilus show hidden files
  hide-hidden: hide the hidden files in Nautilus
  new-folder: In Nautilus, make a new folder named ${name=Taxes}
  star: star ${file=thesis.pdf} in Nautilus
  unstar: remove the star from ${file=thesis.pdf} in Nautilus
  connect: connect to the server ${server_address=sftp://files.example.org} in Nautilus
  copy: Nautilus, copy ${file=cv.pdf} over to ${destination=Desktop}
  move: move ${file=song.mp3} to ${destination=Music} in Nautilus
  delete: permanently delete ${file=dump.sql} with Nautilus
  grid-view: use the grid view in Nautilus
  sort-date: sort by modification date in Nautilus
  full-text: find files containing ${text=purchase order} with Nautilus
  wallpaper: set ${image=beach.jpg} as wallpaper from Nautilus
  encrypted-zip: in Nautilus zip ${folder=Contracts} with the password ${password=tulip42}
  copy-path: copy the path of ${file=main.c} in Nautilus
  new-tab: open ${folder=Downloads} in a new Nautilus tab
  folder-size: how big is the folder ${folder=Videos} in Nautilus
  read-only: make ${file=ledger.csv} read-only in Nautilus
  batch-rename: In Nautilus replace ${existing_text=IMG} with ${replacement=Trip} in the selected file names
  folders-first: have Nautilus list folders before files
  single-click: open items with a single click in Nautilus
  add-column: add the ${column=Owner} column to the Nautilus list
  undo: undo the last file operation in Nautilus
  format: format the USB stick ${device=SANDISK} as ${filesystem=exFAT} in Nautilus
Mousepad:
  open: open ${file=notes.txt} in Mousepad
  save-as: save the Mousepad document as ${file_name=draft.txt}
  replace: In Mousepad, replace ${search_for=colour} with ${replace_with=color}
  find: find ${text=TODO} in Mousepad
  go-to-line: go to line ${line_number=42} in Mousepad
  wrap-on: turn on word wrap in Mousepad
  wrap-off: turn off word wrap in Mousepad
  line-numbers: show line numbers in Mousepad
  font: set Mousepad's font to ${font=Monospace} at size ${size=12}
  scheme: use the ${color_scheme=Cobalt} colour scheme in Mousepad
  tab-size: set the tab size to ${tab_size=4} in Mousepad
  uppercase: convert the selection to uppercase in Mousepad
  strip: strip trailing spaces in Mousepad
  append: type ${text=buy milk} at the end of the Mousepad document
  print: print the document from Mousepad
  new-tab: open a new tab in Mousepad
  duplicate-line: duplicate the current line in Mousepad
  line-endings: 'Mousepad: change line endings to ${line_ending=Unix}'
  filetype: set the filetype to ${filetype=Python} in Mousepad
  revert: revert the file to its saved version in Mousepad
  auto-indent: enable auto indent in Mousepad
  tabs-to-spaces: convert tabs to spaces in Mousepad
  hide-menubar: hide the menubar in Mousepad
  write-new: write ${text=hello world} in a new Mousepad file and save it as ${file_name=hello.txt}
  save-all: save all open tabs in Mousepad
Kate:
  open: open the file ${file=main.cpp} with Kate
  replace: replace every ${find=foo} by ${replace=bar} in Kate
  go-to-line: jump to line ${line=120} in Kate
  save-session: save the Kate session as ${session_name=website}
  open-session: load the session ${session_name=website} in Kate
  split-vertical: split the Kate view vertically
  comment: comment out the selected lines in Kate
  uncomment: uncomment the selected lines in Kate
  sort-lines: sort the selected lines alphabetically in Kate
  encoding: In Kate, set the encoding to ${encoding=UTF-8}
  vi-mode: enable vi input mode in Kate
  fold: fold all top level code blocks in Kate
  bookmark: bookmark line ${line=88} in Kate
  search-folder: search for ${text=deprecated} in all files under ${folder=src} with Kate
  plugin: enable the ${plugin=LSP Client} plugin in Kate
  export-html: export the document as HTML to ${file_name=code.html} in Kate
  minimap: show the scrollbar minimap in Kate
  dictionary: change Kate's spelling dictionary to ${dictionary=German}
  join-lines: join the selected lines in Kate
  terminal: show the terminal panel in Kate
  theme: Kate colour theme ${theme=Breeze Dark}
  indent-width: set the indentation width to ${width=2} in Kate
  close-others: close all other documents in Kate
  snippet: insert the snippet ${snippet=license header} in Kate
  compare: compare ${first_file=old.py} with ${second_file=new.py} in Kate
VS Code:
  open-folder: open the folder ${folder=~/code/shop} in VS Code
  install-extension: install the ${extension=Prettier} extension in VS Code
  uninstall-extension: uninstall the ${extension=Prettier} extension from VS Code
  rename-symbol: In VS Code rename the symbol ${symbol=getUser} to ${new_name=fetchUser}
  format: format the document in VS Code
  commit: commit the staged changes in VS Code with the message ${message=fix typo}
  new-branch: create a git branch ${branch_name=feature-login} in VS Code
  checkout: switch to the branch ${branch=develop} in VS Code
  push: push my commits from VS Code
  clone: clone ${repository_url=https://example.org/app.git} in VS Code
  breakpoint: set a breakpoint on line ${line=30} of ${file=app.py} in VS Code
  debug: start debugging in VS Code
  run-tests: run all the tests in VS Code
  theme: change the VS Code theme to ${theme=Monokai}
  font-size: set the editor font size to ${font_size=16} in VS Code
  autosave: turn on auto save in VS Code
  hide-minimap: hide the minimap in VS Code
  zen: enter zen mode in VS Code
  definition: go to the definition of ${symbol=parseArgs} in VS Code
  references: find all references to ${symbol=Config} in VS Code
  run-task: run the task ${task=build} in VS Code
  interpreter: select ${interpreter=.venv/bin/python} as the Python interpreter in VS Code
  keybinding: 'VS Code: bind ${shortcut=Ctrl+K} to the command ${command=Toggle Panel}'
  preview: open the Markdown preview in VS Code
  stage: stage ${file=index.js} in VS Code
LibreOffice Writer:
  export-pdf: export the Writer document as a PDF named ${file_name=letter.pdf}
  table: insert a table with ${rows=4} rows and ${columns=3} columns in Writer
  image: insert the picture ${image=chart.png} in LibreOffice Writer
  replace: in Writer, replace ${find=Ltd} with ${replace=Limited} everywhere
  page-numbers: add page numbers in Writer
  header: put ${text=Annual Report} in the page header in Writer
  footnote: add a footnote saying ${text=See appendix} in Writer
  toc: insert a table of contents in Writer
  track-on: start tracking changes in Writer
  accept-all: accept all tracked changes in LibreOffice Writer
  word-count: show the word count in Writer
  style: apply the paragraph style ${style=Heading 1} in Writer
  spacing: set line spacing to ${spacing=1.5} in Writer
  landscape: make the page landscape in Writer
  margins: set the Writer page margins to ${margin=2 cm}
  watermark: add the watermark ${text=DRAFT} in Writer
  comment: 'Writer: add a comment ${comment=check this figure}'
  bold: make the selected text bold in Writer
  font: change the font to ${font_name=Liberation Serif} in Writer
  hyperlink: insert a link to ${url=https://example.org} with the text ${text=our site} in Writer
  page-break: insert a page break in Writer
  spellcheck: check the spelling in LibreOffice Writer
  save-docx: save as Word document ${file_name=offer.docx} in Writer
  print: print ${copies=2} copies of the Writer document
  bullets: turn the selection into a bulleted list in Writer
LibreOffice Calc:
  set-cell: enter ${value=250} in cell ${cell=B4} in Calc
  sum: sum the range ${range=B2:B20} into ${cell=B21} in Calc
  sort: sort by column ${column=C} ascending in LibreOffice Calc
  add-sheet: add a sheet called ${sheet_name=March} in Calc
  rename-sheet: In Calc, rename the sheet ${sheet=Sheet1} to ${new_name=Totals}
  delete-sheet: delete the sheet ${sheet=Scratch} in Calc
  freeze: freeze the first row in Calc
  autofilter: turn on the autofilter in Calc
  pie-chart: make a pie chart from ${range=A1:B6} in Calc
  currency: format ${range=D2:D50} as currency in Calc
  merge: merge the cells ${range=A1:D1} in Calc
  hide-column: hide column ${column=F} in Calc
  insert-row: insert a row above row ${row=7} in Calc
  delete-row: delete row ${row=12} in Calc
  export-csv: export the Calc sheet to CSV as ${file_name=data.csv}
  pivot: create a pivot table from ${range=A1:F200} in Calc
  protect: protect the sheet with password ${password=maple7} in Calc
  column-width: set the width of column ${column=A} to ${width=4 cm} in Calc
  background: colour the cells ${range=A1:F1} ${color=yellow} in Calc
  duplicates: remove duplicate rows in LibreOffice Calc
  print-range: define ${range=A1:H40} as the print range in Calc
  name-range: 'Calc: give the range ${range=C2:C9} the name ${name=prices}'
  recalculate: recalculate all formulas in Calc
  dropdown: add a dropdown to cell ${cell=E2} with the entries ${entries=yes, no} in Calc
  export-pdf: export the spreadsheet as a PDF named ${file_name=budget.pdf} in Calc
LibreOffice Impress:
  new-slide: add a new slide titled ${title=Roadmap} in Impress
  delete-slide: delete slide ${slide=4} in Impress
  duplicate-slide: duplicate slide ${slide=2} in Impress
  move-slide: move slide ${slide=5} to position ${position=2} in Impress
  hide-slide: hide slide ${slide=9} in Impress
  start: start the slide show in LibreOffice Impress
  transition: apply the ${transition=Fade} transition to all slides in Impress
  notes: add the speaker note ${note=mention pricing} to slide ${slide=3} in Impress
  image: insert the image ${image=team.jpg} on the current Impress slide
  video: embed the video ${video=demo.mp4} in Impress
  layout: change the slide layout to ${layout=Title Only} in Impress
  master: use the master slide ${master=Midnight} in Impress
  background: set the slide background to ${color=navy} in Impress
  export-pdf: export the Impress presentation to PDF as ${file_name=deck.pdf}
  save-pptx: save as PowerPoint file ${file_name=pitch.pptx} in Impress
  numbers: show slide numbers in Impress
  footer: 'Impress: set the footer to ${footer_text=Confidential}'
  text-box: add a text box saying ${text=Thank you} in Impress
  animate: animate the selected object with ${effect=Fly In} in Impress
  advance: advance slides automatically every ${seconds=10} seconds in Impress
  widescreen: make the slides 16:9 in Impress
  handouts: print handouts with ${slides_per_page=6} slides per page in Impress
  sorter: open the slide sorter in Impress
  rehearse: rehearse the timings in Impress
  table: insert a table of ${rows=3} rows and ${columns=5} columns in Impress
Thunderbird:
  send: send an email to ${to=ana@example.org} with subject ${subject=Lunch} and body ${body=Noon works} in Thunderbird
  reply: reply to the open message with ${body=Thanks, got it} in Thunderbird
  forward: forward this email to ${to=bob@example.org} in Thunderbird
  search: search Thunderbird for ${query=boarding pass}
  fetch: get new messages in Thunderbird
  new-folder: create the mail folder ${name=Receipts} in Thunderbird
  move: move the selected message to ${folder=Receipts} in Thunderbird
  archive: archive the selected email in Thunderbird
  junk: mark this message as junk in Thunderbird
  mark-read: mark everything in ${folder=Inbox} as read in Thunderbird
  mark-unread: mark the selected message as unread in Thunderbird
  tag: tag the message as ${tag=Important} in Thunderbird
  signature: set my Thunderbird signature to ${signature=Best, Kim}
  filter: In Thunderbird, filter mail from ${sender=news@example.org} into ${folder=Newsletters}
  contact: add ${name=Lena Ortiz} with address ${email=lena@example.org} to the Thunderbird address book
  attach: attach ${file=quote.pdf} to the draft in Thunderbird
  save-attachments: save all attachments to ${folder=Downloads} in Thunderbird
  empty-trash: empty the Trash folder in Thunderbird
  compact: compact the folders in Thunderbird
  threads: show messages threaded in Thunderbird
  offline: work offline in Thunderbird
  feed: subscribe to the feed ${feed_url=https://example.org/rss} in Thunderbird
  print: print this email from Thunderbird
  receipt: request a return receipt for this draft in Thunderbird
  source: view the message source in Thunderbird
Evolution:
  send: In Evolution, email ${to=joe@example.org} about ${subject=Invoice} saying ${body=Please see below}
  reply-all: reply to all with ${body=Agreed} in Evolution
  forward: forward the selected mail to ${to=hr@example.org} using Evolution
  search: find mail from ${sender=Priya} in Evolution
  out-of-office: turn on out of office in Evolution with the message ${message=Back on Monday}
  task: add a task ${summary=File taxes} due ${due_date=Friday} in Evolution
  complete-task: mark the task ${task=File taxes} as complete in Evolution
  memo: write a memo ${text=door code changed} in Evolution
  appointment: create an appointment ${summary=Dentist} on ${date=May 3} at ${time=10:00} in Evolution
  accept: accept the meeting invitation in Evolution
  contact: new Evolution contact ${full_name=Tom Reed} with phone ${phone=555-0101}
  contact-list: create a contact list named ${list_name=Board} in Evolution
  import-vcard: import the vCard ${file=people.vcf} into Evolution
  backup: back up Evolution data to ${file=evo.tar.gz}
  follow-up: flag this message for follow-up in Evolution
  label: label the message ${label=Work} in Evolution
  delete: delete the selected message in Evolution
  hide-preview: hide the message preview pane in Evolution
  plain-text: compose messages in plain text in Evolution
  interval: check for new mail every ${minutes=15} minutes in Evolution
  account: add the mail account ${email_address=me@example.org} to Evolution
  encrypt: encrypt this draft with PGP in Evolution
  remote-images: load remote images for this message in Evolution
  rename-folder: 'Evolution: rename the folder ${folder=Misc} to ${new_name=Other}'
  bcc: add ${address=boss@example.org} as Bcc in Evolution
Firefox:
  open: go to ${url=example.org} in Firefox
  search: search the web for ${query=train times} in Firefox
  bookmark: bookmark this page as ${name=Recipes} in Firefox
  private: open a private window in Firefox
  clear-history: clear my Firefox browsing history
  clear-cookies: delete the cookies for ${site=example.com} in Firefox
  homepage: set the Firefox homepage to ${url=start.example.org}
  engine: make ${search_engine=DuckDuckGo} the default search engine in Firefox
  addon: install the add-on ${addon=uBlock Origin} in Firefox
  reopen: reopen the last closed tab in Firefox
  pin: pin this tab in Firefox
  mute: mute the current tab in Firefox
  unmute: unmute the current tab in Firefox
  zoom: zoom the page to ${zoom=150%} in Firefox
  reader: switch to reader view in Firefox
  find: find ${text=refund} on this page in Firefox
  save-pdf: save this page as PDF ${file_name=ticket.pdf} in Firefox
  screenshot: take a full page screenshot in Firefox
  download-folder: have Firefox save downloads to ${folder=~/Incoming}
  popups: allow pop-ups from ${site=bank.example} in Firefox
  translate: translate this page into ${language=English} with Firefox
  export-bookmarks: export my Firefox bookmarks to ${file=bookmarks.html}
  https-only: enable HTTPS-only mode in Firefox
  proxy: 'Firefox: use the proxy ${host=proxy.example} on port ${port=8080}'
  password: look up my saved password for ${site=shop.example} in Firefox
Chromium:
  open: open ${url=example.net} in Chromium
  incognito: new incognito window in Chromium
  clear-cache: clear the cache in Chromium
  bookmark: add this page to the bookmark folder ${folder=Work} in Chromium
  show-bar: show the bookmarks bar in Chromium
  hide-bar: hide the bookmarks bar in Chromium
  devtools: open the developer tools in Chromium
  profile: add a Chromium profile named ${profile_name=Work}
  switch-profile: switch to the ${profile=Personal} profile in Chromium
  group: put this tab in a new group called ${group_name=Research} in Chromium
  history: search my Chromium history for ${query=hotel}
  downloads: show my downloads in Chromium
  block-notifications: block notifications from ${site=news.example} in Chromium
  camera: let ${site=meet.example} use the camera in Chromium
  disable-extension: disable the extension ${extension=Grammarly} in Chromium
  engine: set Chromium's search engine to ${search_engine=Bing}
  cast: cast this tab to ${device=Living Room TV} from Chromium
  install-app: install this site as an app in Chromium
  duplicate: duplicate the current tab in Chromium
  close-right: close the tabs to the right in Chromium
  import-bookmarks: import bookmarks from ${file=links.html} into Chromium
  print: print pages ${pages=1-3} of this page in Chromium
  language: add ${language=French} to Chromium's preferred languages
  third-party: block third-party cookies in Chromium
  qr: create a QR code for this page in Chromium
VLC:
  play: play ${file=movie.mkv} in VLC
  pause: pause VLC
  stream: open the network stream ${url=rtsp://cam.example/live} in VLC
  volume: set the VLC volume to ${volume=60} percent
  mute: mute VLC
  fullscreen: make VLC fullscreen
  subtitles: load the subtitle file ${file=movie.srt} in VLC
  subtitle-delay: delay the subtitles by ${delay=500} ms in VLC
  audio-track: switch the audio track to ${track=Spanish} in VLC
  speed: play at ${speed=1.5x} speed in VLC
  jump: jump to ${time=12:30} in VLC
  snapshot: take a snapshot of the video in VLC
  loop: loop the current video in VLC
  enqueue: add ${file=episode2.mkv} to the VLC playlist
  save-playlist: save the VLC playlist as ${file_name=party.xspf}
  clear-playlist: clear the playlist in VLC
  convert: convert ${source=clip.avi} to ${format=MP4} with VLC
  aspect: set the aspect ratio to ${ratio=4:3} in VLC
  equalizer: use the ${preset=Rock} equalizer preset in VLC
  on-top: keep VLC always on top
  next-chapter: skip to the next chapter in VLC
  codec: show the codec information in VLC
  deinterlace: turn on deinterlacing in VLC
  dvd: play the DVD in VLC
  rotate: 'VLC: rotate the video by ${degrees=90} degrees'
Rhythmbox:
  play-song: play the song ${title=Blue Train} in Rhythmbox
  play-artist: play everything by ${artist=Nina Simone} in Rhythmbox
  pause: pause the music in Rhythmbox
  next: skip to the next track in Rhythmbox
  previous: go back to the previous track in Rhythmbox
  shuffle-on: turn shuffle on in Rhythmbox
  shuffle-off: turn shuffle off in Rhythmbox
  new-playlist: create a playlist called ${name=Workout} in Rhythmbox
  add-to-playlist: add ${song=Hey Jude} to the playlist ${playlist=Oldies} in Rhythmbox
  delete-playlist: delete the Rhythmbox playlist ${playlist=Old Mix}
  rate: rate the current song ${stars=4} stars in Rhythmbox
  import: import the folder ${folder=~/Music/New} into Rhythmbox
  podcast: subscribe to the podcast ${url=https://example.org/pod.xml} in Rhythmbox
  update-podcasts: update all podcast feeds in Rhythmbox
  radio: add the radio station ${url=http://radio.example/jazz} to Rhythmbox
  queue: queue up ${song=Imagine} in Rhythmbox
  clear-queue: clear the play queue in Rhythmbox
  genre: In Rhythmbox set the genre of ${song=So What} to ${genre=Jazz}
  lyrics: show the lyrics in Rhythmbox
  crossfade: crossfade tracks for ${seconds=3} seconds in Rhythmbox
  rip: rip the audio CD with Rhythmbox
  export: export the playlist ${playlist=Chill} to ${file=chill.m3u} in Rhythmbox
  sync: sync my library to ${device=Walkman} in Rhythmbox
  volume: Rhythmbox volume to ${volume=40} percent
  party: enter party mode in Rhythmbox
Audacity:
  record: start recording in Audacity
  stop: stop the recording in Audacity
  import: import the audio file ${file=interview.wav} into Audacity
  export-mp3: export as MP3 named ${file_name=episode.mp3} in Audacity
  normalize: normalize the audio to ${peak=-1} dB in Audacity
  noise: reduce the background noise in Audacity
  fade-in: fade in the selection in Audacity
  fade-out: fade out the selection in Audacity
  select: select from ${start=0:10} to ${end=0:45} in Audacity
  amplify: amplify the selection by ${gain=3} dB in Audacity
  pitch: change the pitch by ${semitones=2} semitones in Audacity
  tempo: change the tempo by ${percent=10} percent in Audacity
  mono: mix the stereo track down to mono in Audacity
  mute-track: mute the track ${track=Vocals} in Audacity
  solo: solo the track ${track=Guitar} in Audacity
  rename-track: In Audacity rename the track ${track=Audio 1} to ${name=Host}
  label: add a label ${text=intro ends} at the cursor in Audacity
  silence: generate ${duration=5} seconds of silence in Audacity
  reverse: reverse the selected audio in Audacity
  reverb: add reverb in Audacity
  resample: resample the track to ${rate=48000} Hz in Audacity
  input: use ${device=USB Mic} as the recording device in Audacity
  save: save the Audacity project as ${project_name=show12}
  split: split the clip at the cursor in Audacity
  spectrogram: show the spectrogram in Audacity
GIMP:
  open: open ${file=photo.jpg} in GIMP
  new: create a new ${width=800} by ${height=600} image in GIMP
  scale: scale the image to ${width=1024} pixels wide in GIMP
  crop: crop the image to the selection in GIMP
  rotate: rotate the image 90 degrees clockwise in GIMP
  flip: flip the image horizontally in GIMP
  export: export the image as ${file_name=out.png} from GIMP
  grayscale: convert the image to grayscale in GIMP
  blur: apply a Gaussian blur of radius ${radius=5} in GIMP
  sharpen: sharpen the image in GIMP
  new-layer: add a layer named ${layer_name=Shadow} in GIMP
  delete-layer: delete the layer ${layer=Sketch} in GIMP
  hide-layer: hide the layer ${layer=Background} in GIMP
  opacity: set the opacity of layer ${layer=Overlay} to ${opacity=50} in GIMP
  flatten: flatten the image in GIMP
  text: 'GIMP: write the text ${text=Sale} on the image'
  foreground: set the foreground colour to ${color=#ff8800} in GIMP
  brightness: raise the brightness by ${amount=20} in GIMP
  invert: invert the colours in GIMP
  alpha: add an alpha channel in GIMP
  brush-size: set the brush size to ${size=30} in GIMP
  red-eye: remove red eye in GIMP
  guide: add a horizontal guide at ${position=200} pixels in GIMP
  resolution: set the print resolution to ${dpi=300} dpi in GIMP
  transparent: make the colour ${color=white} transparent in GIMP
Inkscape:
  open: open the drawing ${file=logo.svg} in Inkscape
  export-png: export a PNG ${file_name=icon.png} at ${dpi=96} dpi from Inkscape
  rectangle: draw a rectangle ${width=40} wide and ${height=20} high in Inkscape
  circle: draw a circle of radius ${radius=15} in Inkscape
  fill: set the fill colour to ${color=red} in Inkscape
  stroke: set the stroke width to ${width=2px} in Inkscape
  group: group the selected objects in Inkscape
  ungroup: ungroup the selection in Inkscape
  to-path: convert the object to a path in Inkscape
  union: union the selected paths in Inkscape
  trace: trace the bitmap ${image=sketch.png} in Inkscape
  center: centre the selection on the page in Inkscape
  raise: raise the selected object to the top in Inkscape
  page-size: set the Inkscape page size to ${page_size=A4}
  fit-page: resize the page to fit the drawing in Inkscape
  grid: show the grid in Inkscape
  new-layer: add a layer named ${layer_name=Outline} in Inkscape
  lock-layer: lock the layer ${layer=Base} in Inkscape
  text: add the text ${text=Welcome} in font ${font=Lato} in Inkscape
  rotate: rotate the selection by ${angle=45} degrees in Inkscape
  simplify: simplify the path in Inkscape
  snap-off: disable snapping in Inkscape
  units: 'Inkscape: change the display units to ${units=mm}'
  save-pdf: save a copy as PDF ${file_name=poster.pdf} in Inkscape
  clone: create a clone of the selected object in Inkscape
Shotwell:
  import: import photos from ${folder=DCIM} into Shotwell
  tag: tag the selected photos with ${tag=holiday} in Shotwell
  untag: remove the tag ${tag=holiday} from the selected photos in Shotwell
  rate: give this photo ${rating=5} stars in Shotwell
  flag: flag this photo in Shotwell
  enhance: auto enhance the photo in Shotwell
  rotate-left: rotate the photo left in Shotwell
  crop: crop the photo to ${aspect_ratio=3:2} in Shotwell
  straighten: straighten the photo by ${angle=2} degrees in Shotwell
  title: set the photo's title to ${title=Sunset} in Shotwell
  rename-event: rename the event ${event=Jan 5} to ${name=Ski trip} in Shotwell
  merge-events: merge the selected events in Shotwell
  slideshow: start a slideshow in Shotwell
  export: export the selected photos to ${folder=Prints} from Shotwell
  date: change the photo's date to ${date=2021-06-01} in Shotwell
  search: search Shotwell for ${query=birthday}
  revert: revert the photo to the original in Shotwell
  background: use this photo as the desktop background in Shotwell
  trash: move the selected photos to the trash in Shotwell
  filter: show only photos rated ${rating=3} stars or better in Shotwell
  publish: publish the selected photos to ${service=Flickr} with Shotwell
  face: 'Shotwell: name this face ${name=Grandma}'
  library: set Shotwell's library location to ${folder=~/Pictures}
  last-import: show the last import in Shotwell
  print: print this photo at ${size=4x6} in Shotwell
Kdenlive:
  new-project: start a Kdenlive project with the profile ${profile=HD 1080p}
  add-clip: add the clip ${file=intro.mp4} to the project bin in Kdenlive
  render: render the project to ${output_file=final.mp4} in Kdenlive
  cut: cut the clip at ${timecode=00:01:20} in Kdenlive
  title: create a title clip reading ${text=Chapter One} in Kdenlive
  effect: apply the ${effect=Vignette} effect to the clip in Kdenlive
  speed: change the clip speed to ${speed=200%} in Kdenlive
  video-track: insert a video track in Kdenlive
  audio-track: insert an audio track in Kdenlive
  lock-track: lock track ${track=V1} in Kdenlive
  unlock-track: unlock track ${track=V1} in Kdenlive
  mute-track: mute track ${track=A2} in Kdenlive
  marker: add a marker ${comment=retake} at the playhead in Kdenlive
  subtitle: add the subtitle ${text=Hello there} at ${timecode=00:00:05} in Kdenlive
  proxy: enable proxy clips in Kdenlive
  stabilize: stabilize the clip ${clip=walk.mp4} in Kdenlive
  gaps: remove all gaps in the Kdenlive timeline
  dissolve: put a dissolve between the selected clips in Kdenlive
  frame: extract the current frame to ${file_name=still.png} in Kdenlive
  color-clip: add a ${color=black} colour clip lasting ${duration=3} seconds in Kdenlive
  archive: archive the Kdenlive project to ${folder=Backups}
  fit: zoom the timeline to fit the project in Kdenlive
  bin-folder: new bin folder ${name=B-roll} in Kdenlive
  layout: switch Kdenlive to the ${layout=Color} layout
  voiceover: record a voiceover on track ${track=A1} in Kdenlive
OBS Studio:
  start-recording: start recording in OBS
  stop-recording: stop recording in OBS
  start-stream: start streaming in OBS Studio
  switch-scene: switch to the scene ${scene=Intro} in OBS
  new-scene: create a scene called ${name=Break} in OBS
  remove-scene: remove the scene ${scene=Test} from OBS
  window-capture: capture the window ${window=Terminal} in OBS
  webcam: add the webcam ${device=C920} as a source in OBS
  text: add a text source saying ${text=Back soon} in OBS
  browser-source: add a browser source for ${url=https://example.org/alerts} in OBS
  hide-source: hide the source ${source=Logo} in OBS
  show-source: show the source ${source=Logo} in OBS
  mute-mic: mute the microphone in OBS
  bitrate: set the video bitrate to ${bitrate=6000} kbps in OBS
  resolution: set the OBS output resolution to ${resolution=1280x720}
  fps: 'OBS: use ${fps=60} frames per second'
  path: save OBS recordings in ${recording_path=~/Videos}
  virtual-camera: start the virtual camera in OBS
  studio-mode: enable studio mode in OBS
  replay: save the replay buffer in OBS
  chroma: add a chroma key filter to ${source=Camera} in OBS
  stream-key: set the stream key to ${stream_key=abc123} in OBS
  hotkey: assign the hotkey ${key=F9} to ${action=Start Recording} in OBS
  remux: remux the recording ${file=talk.mkv} in OBS
  stats: open the stats window in OBS
Slack:
  post: post ${message=Deploy done} in the ${channel=#ops} channel on Slack
  dm: send ${person=Maria} a direct message on Slack saying ${message=call me}
  status: set my Slack status to ${status=At lunch}
  clear-status: clear my Slack status
  snooze: pause Slack notifications for ${duration=1 hour}
  join: join the channel ${channel=#design} in Slack
  leave: leave the channel ${channel=#random} in Slack
  create: create a private Slack channel named ${name=launch-plan}
  invite: invite ${person=Omar} to ${channel=#sales} in Slack
  mute: mute the channel ${channel=#alerts} in Slack
  topic: set the topic of ${channel=#dev} to ${topic=Release week} in Slack
  search: search Slack for ${query=expense policy}
  upload: upload ${file=plan.pdf} to ${channel=#team} in Slack
  react: react to the last message with ${emoji=thumbsup} in Slack
  pin: pin the last message in Slack
  huddle: start a huddle with ${person=Jin} in Slack
  remind: have Slack remind me to ${reminder=submit hours} at ${time=5pm}
  away: set myself as away in Slack
  mark-read: mark all Slack messages as read
  edit: edit my last Slack message to say ${message=Meeting at 3}
  thread: reply in the thread with ${message=On it} in Slack
  schedule: In Slack schedule ${message=Good morning} for ${time=9am} in ${channel=#general}
  workspace: switch to the ${workspace=Acme} workspace in Slack
  archive: archive the channel ${channel=#old-project} in Slack
  dark: switch Slack to dark mode
Telegram:
  send: send ${message=On my way} to ${contact=Dad} on Telegram
  photo: send the photo ${photo=cat.jpg} to ${contact=Eva} in Telegram
  new-group: create a Telegram group called ${group_name=Book club}
  add-member: add ${contact=Ivan} to the group ${group=Hikers} in Telegram
  mute: mute the chat ${chat=Family} in Telegram
  unmute: unmute the chat ${chat=Family} in Telegram
  pin: pin the chat with ${chat=Mum} in Telegram
  archive: archive the chat ${chat=Landlord} in Telegram
  block: block ${user=Spammer} on Telegram
  call: call ${contact=Sofia} on Telegram
  search: search my Telegram messages for ${query=address}
  forward: forward the last message to ${contact=Leo} in Telegram
  clear: clear the chat history with ${contact=Max} in Telegram
  export: export the Telegram chat ${chat=Project X}
  bio: change my Telegram bio to ${bio=Coffee first}
  username: set my Telegram username to ${username=kim_r}
  avatar: use ${image=me.png} as my Telegram profile picture
  poll: 'Telegram: create a poll asking ${question=Pizza tonight?} with the options ${options=yes, no}'
  folder: make a chat folder ${folder_name=Work} in Telegram
  night: turn on night mode in Telegram
  last-seen: hide my last seen time in Telegram
  sessions: terminate all other Telegram sessions
  passcode: set the local passcode ${passcode=4821} in Telegram
  join: join the channel ${channel=@citynews} in Telegram
  saved: open Saved Messages in Telegram
Element:
  send: In Element, say ${message=hi all} in the room ${room=General}
  join: join the room ${room_address=#linux:example.org} in Element
  leave: leave the room ${room=Offtopic} in Element
  new-room: create an encrypted room named ${name=Secrets} in Element
  new-space: create a space called ${name=Makers} in Element
  invite: invite ${user=@sam:example.org} to ${room=Planning} in Element
  kick: remove ${user=@troll:example.org} from the room in Element
  ban: ban ${user=@spam:example.org} in Element
  moderator: make ${user=@ann:example.org} a moderator in Element
  topic: change the room topic to ${topic=Weekly sync} in Element
  rename: 'Element: rename the room ${room=Temp} to ${name=Support}'
  display-name: set my Element display name to ${display_name=Kim}
  favourite: add the room ${room=Dev} to favourites in Element
  mentions: only notify me for mentions in ${room=Lobby} in Element
  keyword: get notified on the keyword ${keyword=outage} in Element
  verify: verify this session in Element
  export-keys: export my room keys to ${file=keys.txt} in Element
  video-call: start a video call in Element
  upload: upload ${file=minutes.odt} to the current Element room
  receipts: stop sending read receipts in Element
  members: show the room's member list in Element
  search: search this Element room for ${query=password reset}
  location: share my location in Element
  ignore: ignore the user ${user=@loud:example.org} in Element
  sign-out: sign out of Element
Zoom:
  join: join the Zoom meeting ${meeting_id=123 456 789} with passcode ${passcode=9921}
  start: start an instant Zoom meeting
  schedule: schedule a Zoom meeting ${topic=Retro} on ${date=June 2} at ${time=14:00}
  mute: mute my microphone in Zoom
  unmute: unmute my microphone in Zoom
  video-off: turn off my camera in Zoom
  video-on: turn on my camera in Zoom
  share: share the window ${window=Slides} in Zoom
  record: record this Zoom meeting
  raise-hand: raise my hand in Zoom
  chat: write ${message=Can you hear me} in the Zoom chat
  background: set my Zoom virtual background to ${image=office.jpg}
  blur: blur my background in Zoom
  rename: change my name in the Zoom meeting to ${name=Kim R}
  mute-all: mute all participants in Zoom
  admit: admit ${participant=Carlos} from the Zoom waiting room
  host: make ${participant=Dana} the host in Zoom
  remove: remove ${participant=Guest 3} from the Zoom meeting
  breakout: create ${count=4} breakout rooms in Zoom
  invite-link: copy the Zoom invite link
  gallery: switch to gallery view in Zoom
  captions: show captions in Zoom
  speaker: 'Zoom: use ${device=Headset} as the speaker'
  lock: lock the Zoom meeting
  leave: leave the Zoom meeting
GNOME Calendar:
  new-event: add ${title=Team lunch} on ${date=April 4} at ${time=12:30} in GNOME Calendar
  all-day: create an all-day event ${title=Conference} on ${date=May 9} in GNOME Calendar
  delete-event: delete the event ${event=Yoga} from GNOME Calendar
  move-event: move the event ${event=Review} to ${date=Thursday} in GNOME Calendar
  rename-event: In GNOME Calendar rename the event ${event=Call} to ${title=Client call}
  location: set the location of ${event=Dinner} to ${location=Luigi's} in GNOME Calendar
  reminder: remind me ${minutes=30} minutes before ${event=Flight} in GNOME Calendar
  repeat: make ${event=Standup} repeat weekly in GNOME Calendar
  notes: add the note ${notes=bring passport} to the event ${event=Visa} in GNOME Calendar
  end-time: make ${event=Workshop} end at ${end_time=17:00} in GNOME Calendar
  week: show the week view in GNOME Calendar
  month: show the month view in GNOME Calendar
  today: jump to today in GNOME Calendar
  go-to: go to ${date=December 24} in GNOME Calendar
  search: search GNOME Calendar for ${query=dentist}
  new-calendar: create a calendar named ${calendar_name=Family} in GNOME Calendar
  remove-calendar: remove the calendar ${calendar=Old work} from GNOME Calendar
  hide-calendar: hide the ${calendar=Birthdays} calendar in GNOME Calendar
  color: colour the ${calendar=Work} calendar ${color=green} in GNOME Calendar
  default: make ${calendar=Personal} the default calendar in GNOME Calendar
  import: import ${file=trip.ics} into GNOME Calendar
  subscribe: subscribe to the calendar at ${url=https://example.org/holidays.ics} in GNOME Calendar
  sync: synchronize the calendars in GNOME Calendar
  weather: show the weather in GNOME Calendar
  duplicate: duplicate the event ${event=Training} in GNOME Calendar
GNOME Settings:
  wifi-connect: connect to the Wi-Fi ${network=HomeNet} with password ${password=sunny123} in GNOME Settings
  wifi-forget: forget the Wi-Fi network ${network=Cafe} in Settings
  bluetooth-on: turn Bluetooth on in GNOME Settings
  bluetooth-off: turn Bluetooth off in GNOME Settings
  pair: pair the Bluetooth device ${device=WH-1000} in Settings
  airplane: enable airplane mode in Settings
  dark: switch to the dark style in GNOME Settings
  night-light: turn on night light in Settings
  resolution: set the display resolution to ${resolution=1920x1080} in GNOME Settings
  scale: scale the display to ${scale=200%} in Settings
  timezone: change the time zone to ${time_zone=Berlin} in GNOME Settings
  clock: use the 24-hour clock in Settings
  keyboard: add the ${layout=Greek} keyboard layout in Settings
  blank: blank the screen after ${minutes=5} minutes in GNOME Settings
  power: set the power mode to ${power_mode=Balanced} in Settings
  output: play sound through ${output_device=HDMI} in GNOME Settings
  printer: add the printer ${printer=LaserJet} in Settings
  user: add a user account for ${full_name=Alex Moore} in GNOME Settings
  hostname: rename this computer to ${device_name=atlas} in Settings
  browser: make ${browser=Epiphany} the default browser in GNOME Settings
  dnd: turn on do not disturb in Settings
  natural: enable natural scrolling in Settings
  large-text: turn on large text in GNOME Settings
  vpn: connect to the VPN ${vpn=Office} in Settings
  shortcut: In GNOME Settings add a shortcut ${shortcut=Super+T} that runs ${command=xterm}
Okular:
  open: open ${file=manual.pdf} in Okular
  page: go to page ${page=17} in Okular
  find: find ${text=warranty} in the Okular document
  zoom: zoom to ${zoom=125%} in Okular
  fit-width: fit the page width in Okular
  highlight: highlight the phrase ${text=net total} in Okular
  note: add a pop-up note ${note=ask legal} on page ${page=2} in Okular
  bookmark: bookmark this page in Okular
  rotate: rotate the pages to the right in Okular
  presentation: start presentation mode in Okular
  facing: show facing pages in Okular
  print: print pages ${pages=2-5} from Okular
  export-text: export the PDF as plain text to ${file_name=out.txt} in Okular
  sign: digitally sign the document with the certificate ${certificate=Work ID} in Okular
  form: fill the form field ${field=Surname} with ${value=Novak} in Okular
  stamp: put the ${stamp=Approved} stamp on the page in Okular
  speak: read the document aloud in Okular
  invert: invert the page colours in Okular
  properties: show the document properties in Okular
  thumbnails: show the thumbnails panel in Okular
  trim: trim the margins in Okular
  save-as: save the PDF as ${file_name=annotated.pdf} in Okular
  underline: 'Okular: underline ${text=due date}'
  reload: reload the document in Okular
  copy-table: copy the table on page ${page=8} in Okular
Calibre:
  add: add the book ${file=dune.epub} to Calibre
  remove: remove ${book=Old Manual} from the Calibre library
  convert: convert ${book=Emma} to ${output_format=MOBI} in Calibre
  send: send ${book=Dracula} to my e-reader with Calibre
  email: email the book ${book=Ulysses} to ${address=reader@example.org} from Calibre
  read: read ${book=Walden} in the Calibre viewer
  author: set the author of ${book=Beowulf} to ${author=Unknown} in Calibre
  tag: tag ${book=Dune} as ${tag=sci-fi} in Calibre
  rate: rate ${book=Emma} ${rating=4} stars in Calibre
  series: In Calibre make ${book=Mort} number ${number=4} of the series ${series=Discworld}
  cover: change the cover of ${book=Ivanhoe} to ${image=cover.jpg} in Calibre
  metadata: download metadata for ${book=Middlemarch} in Calibre
  search: search Calibre for books by ${author=Austen}
  news: fetch news from ${source=The Guardian} in Calibre
  switch: switch to the Calibre library ${library=Comics}
  virtual: create a virtual library named ${name=Unread} in Calibre
  server: start the Calibre content server
  save: save ${book=Hamlet} to disk in ${folder=Exports} with Calibre
  catalog: create a catalog of my books in Calibre
  check: check the Calibre library for errors
  grid: show the cover grid in Calibre
  sort: sort the books by ${column=Date} in Calibre
  isbn: add a book by ISBN ${isbn=9780141439587} in Calibre
  random: pick a random book in Calibre
  plugin: install the Calibre plugin ${plugin=Count Pages}
KeePassXC:
  open: open the database ${database=vault.kdbx} in KeePassXC
  lock: lock the KeePassXC database
  add: add an entry ${title=Forum} with username ${username=kim} and password ${password=pear88} in KeePassXC
  delete: delete the entry ${entry=Old bank} in KeePassXC
  copy-password: copy the password for ${entry=Webmail} from KeePassXC
  copy-username: copy the username for ${entry=Webmail} from KeePassXC
  copy-totp: copy the TOTP code of ${entry=GitLab} in KeePassXC
  generate: generate a password of ${length=24} characters in KeePassXC
  change: change the password of ${entry=Router} to ${password=fig77} in KeePassXC
  url: set the URL of ${entry=Shop} to ${url=https://shop.example} in KeePassXC
  group: create a group ${name=Banking} in KeePassXC
  move: move the entry ${entry=Visa} to the group ${group=Banking} in KeePassXC
  search: search KeePassXC for ${query=insurance}
  expire: make ${entry=VPN} expire on ${date=2027-01-01} in KeePassXC
  attach: attach ${file=recovery.txt} to the entry ${entry=Cloud} in KeePassXC
  import: import passwords from ${file=logins.csv} into KeePassXC
  merge: merge ${database=laptop.kdbx} into my KeePassXC database
  health: show the password health report in KeePassXC
  browser: enable browser integration in KeePassXC
  clipboard: clear the clipboard after ${seconds=20} seconds in KeePassXC
  favicons: download all favicons in KeePassXC
  recycle: empty the recycle bin in KeePassXC
  autotype: auto-type the entry ${entry=Intranet} with KeePassXC
  backup: 'KeePassXC: save a database backup as ${file_name=vault-copy.kdbx}'
  hide-usernames: hide usernames in KeePassXC
Transmission:
  add: add the torrent ${file=debian.torrent} to Transmission
  magnet: open the magnet link ${url=magnet:?xt=urn:btih:abc} in Transmission
  pause: pause the torrent ${torrent=Fedora} in Transmission
  resume: resume the torrent ${torrent=Fedora} in Transmission
  pause-all: pause all torrents in Transmission
  remove: remove ${torrent=Mint} from the Transmission list
  verify: verify the local data of ${torrent=Arch} in Transmission
  down-limit: limit the download speed to ${speed=500} kB/s in Transmission
  up-limit: limit the upload speed to ${speed=50} kB/s in Transmission
  turtle: turn on the alternative speed limits in Transmission
  folder: save Transmission downloads to ${folder=~/Torrents}
  location: move the data of ${torrent=Ubuntu} to ${location=/mnt/data} in Transmission
  priority: give ${torrent=Debian} high priority in Transmission
  ratio: stop seeding at ratio ${ratio=2} in Transmission
  port: set Transmission's listening port to ${port=51413}
  test-port: test whether the port is open in Transmission
  tracker: add the tracker ${tracker_url=udp://tracker.example} to ${torrent=Slackware} in Transmission
  create: create a torrent from ${source=Lectures} in Transmission
  copy-magnet: copy the magnet link of ${torrent=Tails} in Transmission
  blocklist: update the blocklist in Transmission
  encryption: require encryption in Transmission
  peers: show the peers of ${torrent=Gentoo} in Transmission
  queue-top: move ${torrent=Alpine} to the top of the Transmission queue
  stats: show Transmission's statistics
  active: 'Transmission: allow at most ${count=3} active downloads'
FileZilla:
  connect: connect to ${host=ftp.example.org} as ${username=web} with password ${password=plum5} in FileZilla
  disconnect: disconnect from the server in FileZilla
  site: open the saved site ${site=Staging} in FileZilla
  save-site: save this connection as ${site_name=Production} in the FileZilla site manager
  upload: upload ${file=index.html} to ${remote_folder=/www} with FileZilla
  download: download ${file=error.log} from the server in FileZilla
  delete: delete the remote file ${file=old.php} in FileZilla
  rename: rename the remote file ${file=a.css} to ${new_name=main.css} in FileZilla
  mkdir: create the remote directory ${name=assets} in FileZilla
  chmod: set the permissions of ${file=cgi.pl} to ${permissions=755} in FileZilla
  cd: go to the remote directory ${path=/var/www} in FileZilla
  local-cd: go to the local directory ${path=~/site} in FileZilla
  refresh: refresh the file listing in FileZilla
  hidden: force showing hidden files in FileZilla
  compare: compare the directories in FileZilla
  sync: turn on synchronized browsing in FileZilla
  process: process the transfer queue in FileZilla
  retry: requeue the failed transfers in FileZilla
  binary: set the transfer type to binary in FileZilla
  passive: use passive mode in FileZilla
  simultaneous: allow ${count=4} simultaneous transfers in FileZilla
  timeout: 'FileZilla: set the timeout to ${seconds=60} seconds'
  search: search the server for ${file_name=config.php} in FileZilla
  export: export my FileZilla sites to ${file=sites.xml}
  key: add the SFTP key file ${key_file=deploy.pem} in FileZilla
Joplin:
  new-note: create a note titled ${title=Ideas} with the text ${body=solar kettle} in Joplin
  new-todo: add a to-do ${title=Renew passport} in Joplin
  done: tick off the to-do ${todo=Pay rent} in Joplin
  alarm: set an alarm on ${todo=Call bank} for ${time=9:00} in Joplin
  notebook: create a notebook called ${title=Travel} in Joplin
  rename-notebook: rename the notebook ${notebook=Misc} to ${title=Inbox} in Joplin
  move: move the note ${note=Packing} to the notebook ${notebook=Travel} in Joplin
  delete: delete the note ${note=Scratch} in Joplin
  restore: restore the note ${note=Scratch} from Joplin's trash
  tag: tag the note ${note=Soup} with ${tag=recipe} in Joplin
  search: search my Joplin notes for ${query=wifi code}
  open: open the note ${note=Journal} in Joplin
  sync: synchronise Joplin
  target: set Joplin's sync target to ${target=Nextcloud}
  export-pdf: export the note ${note=Minutes} as a PDF from Joplin
  import: import the Evernote file ${file=notes.enex} into Joplin
  attach: attach ${file=map.png} to the current Joplin note
  link: copy the Markdown link to ${note=Reading list} in Joplin
  rich-text: switch to the rich text editor in Joplin
  sort: sort the notes by title in Joplin
  history: show previous versions of this note in Joplin
  encryption: enable end-to-end encryption in Joplin
  share: 'Joplin: share the notebook ${notebook=Home} with ${email=pat@example.org}'
  duplicate: duplicate the note ${note=Template} in Joplin
  clipper: enable the web clipper in Joplin
GnuCash:
  expense: record an expense of ${amount=42.50} for ${description=Petrol} in GnuCash
  transfer: transfer ${amount=300} from ${from_account=Checking} to ${to_account=Savings} in GnuCash
  new-account: create an account named ${account_name=Holiday fund} in GnuCash
  rename-account: rename the account ${account=Misc} to ${new_name=Sundries} in GnuCash
  hide-account: hide the account ${account=Old card} in GnuCash
  register: open the register of ${account=Cash} in GnuCash
  reconcile: reconcile ${account=Checking} to the ending balance ${balance=1520.10} in GnuCash
  import: import the OFX statement ${file=march.ofx} into GnuCash
  export: export the transactions to ${file_name=books.csv} from GnuCash
  balance-sheet: show the balance sheet in GnuCash
  profit: run the profit and loss report in GnuCash
  cash-flow: show the cash flow report in GnuCash
  find: find transactions with the description ${description=Rent} in GnuCash
  void: void the selected transaction in GnuCash
  duplicate: duplicate the selected transaction in GnuCash
  schedule: schedule a monthly payment of ${amount=900} named ${name=Rent} in GnuCash
  budget: create a new budget in GnuCash
  customer: add the customer ${company_name=Birch Ltd} in GnuCash
  vendor: add the vendor ${company_name=Paper Co} in GnuCash
  post: post the invoice ${invoice_id=000012} in GnuCash
  quotes: get the latest price quotes in GnuCash
  currency: set GnuCash's default currency to ${currency=EUR}
  close: close the books as of ${closing_date=December 31} in GnuCash
  check: 'GnuCash: print a check for this transaction'
  repair: check and repair all accounts in GnuCash
Konsole:
  run: run ${command=htop} in Konsole
  new-tab: open a new tab in Konsole
  close-tab: close the current Konsole tab
  rename-tab: rename the Konsole tab to ${title=logs}
  split: split Konsole left and right
  detach: detach the current tab in Konsole
  clear: clear the scrollback in Konsole
  scrollback: keep ${lines=5000} lines of scrollback in Konsole
  save: save the Konsole output to ${file_name=session.txt}
  find: search the Konsole output for ${text=error}
  bigger: enlarge the font in Konsole
  smaller: shrink the font in Konsole
  font: use the font ${font=Hack} in Konsole
  scheme: set Konsole's colour scheme to ${color_scheme=Solarized}
  new-profile: create a Konsole profile named ${profile_name=Admin}
  switch-profile: switch to the profile ${profile=Admin} in Konsole
  transparency: make the Konsole background ${percent=20} percent transparent
  cursor: change the cursor shape to ${shape=I-Beam} in Konsole
  silence: monitor this tab for silence in Konsole
  broadcast: copy my input to all tabs in Konsole
  signal: send the ${signal=TERM} signal to the running process in Konsole
  read-only: make this Konsole tab read-only
  directory: have Konsole start in ${initial_directory=~/work}
  bookmark: bookmark the current directory in Konsole
  tab-color: 'Konsole: colour this tab ${color=orange}'
Virtual Machine Manager:
  start: start the VM ${vm=debian12} in virt-manager
  shutdown: shut down the VM ${vm=debian12} in virt-manager
  reboot: reboot ${vm=win10} in Virtual Machine Manager
  pause: pause the VM ${vm=build} in virt-manager
  force-off: force off ${vm=stuck} in virt-manager
  create: create a VM named ${name=test} from the ISO ${iso=fedora.iso} in virt-manager
  clone: clone the VM ${vm=base} as ${name=base2} in virt-manager
  delete: delete the virtual machine ${vm=scratch} in virt-manager
  snapshot: take a snapshot of ${vm=web} called ${name=clean} in virt-manager
  revert: revert ${vm=web} to the snapshot ${snapshot=clean} in virt-manager
  memory: give ${vm=db} ${memory=4096} MiB of memory in virt-manager
  cpus: set the CPU count of ${vm=db} to ${cpus=4} in virt-manager
  disk: add a ${size=20} GB disk to ${vm=files} in virt-manager
  console: open the console of ${vm=router} in Virtual Machine Manager
  autostart: start ${vm=dns} on host boot in virt-manager
  usb: redirect the USB device ${device=YubiKey} to the guest in virt-manager
  network: create a virtual network ${name=lab} in virt-manager
  pool: add a storage pool at ${target_path=/srv/vms} in virt-manager
  migrate: migrate ${vm=mail} to the host ${host=node2} in virt-manager
  ctrl-alt-del: send Ctrl+Alt+Del to the guest in virt-manager
  screenshot: take a screenshot of the guest in virt-manager
  xml: enable XML editing in Virtual Machine Manager
  rename: 'virt-manager: rename the VM ${vm=vm1} to ${name=proxy}'
  graph: show the memory usage graph in virt-manager
  scale: always scale the guest display in virt-manager
DBeaver:
  connect: connect to the database ${connection=prod-replica} in DBeaver
  disconnect: disconnect from ${connection=prod-replica} in DBeaver
  new-connection: add a PostgreSQL connection to ${host=db.example} for database ${database=shop} in DBeaver
  query: run the query ${sql=select count(*) from users} in DBeaver
  editor: open a new SQL editor in DBeaver
  data: view the data of table ${table=orders} in DBeaver
  filter: filter the rows by ${condition=total > 100} in DBeaver
  export: export the table ${table=customers} to ${file=customers.csv} with DBeaver
  import: import ${file=items.csv} into the table ${table=items} with DBeaver
  create-table: create a table named ${table_name=audit} in DBeaver
  truncate: truncate the table ${table=sessions} in DBeaver
  rename-table: In DBeaver rename the table ${table=tmp} to ${new_name=staging}
  add-column: add a column ${column=email} of type ${data_type=text} to ${table=users} in DBeaver
  index: create an index on ${column=created_at} in ${table=events} with DBeaver
  ddl: generate the DDL for ${table=payments} in DBeaver
  diagram: show the ER diagram of ${schema=public} in DBeaver
  explain: explain the execution plan in DBeaver
  format: format the SQL in DBeaver
  commit: commit the transaction in DBeaver
  rollback: roll back the transaction in DBeaver
  autocommit: turn off auto-commit in DBeaver
  backup: back up the database ${database=shop} in DBeaver
  fetch-size: set the result fetch size to ${rows=500} in DBeaver
  history: show the query history in DBeaver
  save-script: 'DBeaver: save the script as ${file_name=report.sql}'
Clientra:
  add-lead: add a lead ${name=Nora Fields} from ${company=Oakline} in Clientra
  convert-lead: convert the lead ${lead=Nora Fields} to a customer in Clientra
  assign-lead: assign the lead ${lead=Ben Cho} to ${owner=Rita} in Clientra
  import: import leads from ${file=fair.csv} into Clientra
  new-deal: create a deal ${deal_name=Fleet renewal} worth ${amount=12000} in Clientra
  stage: move the deal ${deal=Fleet renewal} to the stage ${stage=Negotiation} in Clientra
  won: mark the deal ${deal=Pilot} as won in Clientra
  lost: mark the deal ${deal=Pilot} as lost because ${reason=too pricey} in Clientra
  call: log a call with ${contact=Ida Berg} noting ${notes=wants a demo} in Clientra
  follow-up: schedule a follow-up with ${contact=Ida Berg} on ${date=Tuesday} in Clientra
  phone: update the phone number of ${contact=Raj Patel} to ${phone=555-0144} in Clientra
  merge: merge the contact ${duplicate=J Smith} into ${contact=John Smith} in Clientra
  delete-contact: delete the contact ${contact=Test User} from Clientra
  company: look up the company ${company=Oakline} in Clientra
  pipeline: show my sales pipeline in Clientra
  forecast: open the forecast for ${quarter=Q3} in Clientra
  quote: send a quote for ${deal=Upgrade} from Clientra
  discount: apply a ${discount=10%} discount to the deal ${deal=Upgrade} in Clientra
  campaign: start a campaign named ${campaign_name=Spring promo} in Clientra
  unsubscribe: unsubscribe ${contact=Al Grant} from marketing emails in Clientra
  export: export all contacts from Clientra
  overdue: list my overdue activities in Clientra
  leaderboard: show the Clientra sales leaderboard
  tag: 'Clientra: tag the company ${company=Birchwood} as ${tag=VIP}'
  duplicates: scan for duplicate contacts in Clientra
Ledgerly:
  invoice: create an invoice for ${customer=Acme} over ${amount=480} in Ledgerly
  send: send invoice ${invoice_number=INV-104} to the customer in Ledgerly
  paid: mark invoice ${invoice_number=INV-104} as paid in Ledgerly
  void: void invoice ${invoice_number=INV-099} in Ledgerly
  remind: send a payment reminder for ${invoice_number=INV-087} in Ledgerly
  download: download invoice ${invoice_number=INV-110} as a PDF from Ledgerly
  due-date: change the due date of ${invoice_number=INV-120} to ${due_date=July 1} in Ledgerly
  overdue: list the overdue invoices in Ledgerly
  credit: issue a credit note of ${amount=35} to ${customer=Acme} in Ledgerly
  refund: refund the payment ${payment_id=PAY-31} in Ledgerly
  expense: submit an expense of ${amount=18.40} for ${description=Taxi} in Ledgerly
  approve: approve the expense claim ${claim=EXP-22} in Ledgerly
  receipt: upload the receipt ${file=hotel.jpg} to claim ${claim=EXP-23} in Ledgerly
  mileage: log ${distance=120} km of mileage in Ledgerly
  customer: add the customer ${name=Delta Foods} with email ${email=ap@delta.example} in Ledgerly
  supplier: add the supplier ${name=Inkworks} to Ledgerly
  bill: pay the bill ${bill_number=B-771} in Ledgerly
  order: raise a purchase order to ${supplier=Inkworks} for ${item=toner} in Ledgerly
  vat: prepare the VAT return for ${period=Q1} in Ledgerly
  tax-rate: set the default tax rate to ${rate=20%} in Ledgerly
  bank: refresh the bank feed in Ledgerly
  logo: 'Ledgerly: put the logo ${image=brand.png} on my invoices'
  profit: show the profit and loss report in Ledgerly
  audit: open the audit log in Ledgerly
  lock: lock the accounting period ${period=March} in Ledgerly
Deskhive:
  new: open a ticket ${subject=Printer jam} for ${requester=Olga} in Deskhive
  view: show ticket ${ticket=4410} in Deskhive
  assign: assign ticket ${ticket=4410} to ${agent=Femi} in Deskhive
  close: close ticket ${ticket=4388} in Deskhive
  reopen: reopen ticket ${ticket=4388} in Deskhive
  reply: reply to ticket ${ticket=4402} with ${message=Please restart it} in Deskhive
  note: add an internal note ${note=known bug} to ticket ${ticket=4402} in Deskhive
  priority: set the priority of ticket ${ticket=4415} to ${priority=Urgent} in Deskhive
  escalate: escalate ticket ${ticket=4420} in Deskhive
  merge: merge ticket ${ticket=4431} into ${target_ticket=4430} in Deskhive
  tag: tag ticket ${ticket=4409} with ${tag=billing} in Deskhive
  snooze: snooze ticket ${ticket=4399} until ${date=Monday} in Deskhive
  spam: mark ticket ${ticket=4444} as spam in Deskhive
  watch: watch ticket ${ticket=4377} in Deskhive
  time: log ${minutes=25} minutes on ticket ${ticket=4360} in Deskhive
  mine: show my open tickets in Deskhive
  unassigned: show the unassigned queue in Deskhive
  search: search Deskhive tickets for ${query=VPN drops}
  macro: run the macro ${macro=Ask for logs} in Deskhive
  canned: save a canned response ${title=Thanks} saying ${text=Glad to help} in Deskhive
  article: publish the help article ${article=Reset your PIN} in Deskhive
  sla: show the SLA breaches in Deskhive
  satisfaction: open the customer satisfaction report in Deskhive
  available: set myself as available in Deskhive
  agent: 'Deskhive: invite ${email=new@example.org} as an agent'
Staffnest:
  leave: request leave from ${start_date=August 3} to ${end_date=August 14} in Staffnest
  cancel-leave: cancel my leave request for ${date=August 3} in Staffnest
  approve-leave: approve the leave request of ${employee=Hana Sato} in Staffnest
  balance: check my holiday balance in Staffnest
  sick: report a sick day for ${date=today} in Staffnest
  clock-in: clock in on Staffnest
  clock-out: clock out on Staffnest
  hours: log ${hours=6} hours on the project ${project=Apollo} in Staffnest
  timesheet: submit my timesheet in Staffnest
  payslip: download my payslip for ${month=January} from Staffnest
  address: change my home address to ${address=4 Elm Road} in Staffnest
  bank: update my bank account to ${iban=DE00 1234} in Staffnest
  emergency: set my emergency contact to ${name=Jo Park} on ${phone=555-0177} in Staffnest
  hire: add the new employee ${full_name=Luis Vega} as ${job_title=Analyst} in Staffnest
  manager: make ${manager=Ruth Adler} the manager of ${employee=Luis Vega} in Staffnest
  department: move ${employee=Mia Lund} to the ${department=Finance} department in Staffnest
  profile: look up ${employee=Sean Doyle} in the Staffnest directory
  org-chart: show the org chart in Staffnest
  who-out: see who is off today in Staffnest
  review: start a performance review for ${employee=Mia Lund} in Staffnest
  course: enrol me in the course ${course=First Aid} in Staffnest
  job: post a job opening for ${job_title=Designer} in Staffnest
  swap: swap my shift on ${date=Saturday} with ${colleague=Theo} in Staffnest
  kudos: 'Staffnest: give kudos to ${colleague=Amy} for ${message=great demo}'
  desk: book desk ${desk=14B} for ${date=Wednesday} in Staffnest
Stockpilot:
  add-product: add the product ${name=Oak shelf} with SKU ${sku=OS-100} in Stockpilot
  level: check the stock level of ${sku=OS-100} in Stockpilot
  receive: receive ${quantity=40} units of ${sku=BT-220} in Stockpilot
  write-off: write off ${quantity=3} damaged units of ${sku=GL-310} in Stockpilot
  transfer: transfer ${quantity=10} of ${sku=BT-220} to the warehouse ${warehouse=North} in Stockpilot
  price: set the price of ${sku=OS-100} to ${price=59.90} in Stockpilot
  reorder: set the reorder point of ${sku=NL-005} to ${quantity=200} in Stockpilot
  discontinue: discontinue the product ${sku=ZX-900} in Stockpilot
  barcode: print ${count=12} barcode labels for ${sku=OS-100} in Stockpilot
  bin: assign ${sku=GL-310} to the bin ${bin=A-07} in Stockpilot
  low: list the items low on stock in Stockpilot
  count: start a stock count in Stockpilot
  ship: mark order ${order=SO-551} as shipped in Stockpilot
  cancel: cancel order ${order=SO-560} in Stockpilot
  hold: put order ${order=SO-562} on hold in Stockpilot
  pick: print the pick list for order ${order=SO-570} in Stockpilot
  track: track the shipment ${tracking_number=ZX12345} in Stockpilot
  return: register a return for order ${order=SO-540} in Stockpilot
  warehouse: create a warehouse called ${name=South} in Stockpilot
  supplier: add the supplier ${name=Timberline} to Stockpilot
  valuation: show the inventory valuation in Stockpilot
  expiring: show batches expiring within ${days=30} days in Stockpilot
  export: export the product catalogue from Stockpilot
  photo: 'Stockpilot: upload ${image=shelf.jpg} as the photo of ${sku=OS-100}'
  backorders: show the backorders in Stockpilot
