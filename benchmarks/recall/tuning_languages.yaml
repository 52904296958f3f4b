# Goals in German, Spanish and French for tuning skill recall: rewordings and near misses of skills
# that tuning.yaml uses; model-written and model-labelled.
reworded:
  - goal: Melde mich in Staffnest für den Kurs Brandschutz an
    skill: staffnest-course
    inputs: {course: Brandschutz}
    language: de
  - goal: exporta el documento de Writer a PDF con el nombre contrato.pdf
    skill: libreoffice-writer-export-pdf
    inputs: {file_name: contrato.pdf}
    language: es
  - goal: Donne le rôle de modérateur à @luc:example.org dans Element
    skill: element-moderator
    inputs: {user: '@luc:example.org'}
    language: fr
  - goal: bei Element abmelden
    skill: element-sign-out
    inputs: {}
    language: de
  - goal: dans Thunar, renomme brouillon.txt en lettre.txt
    skill: thunar-rename
    inputs: {file: brouillon.txt, new_name: lettre.txt}
    language: fr
  - goal: En DBeaver, añade a la tabla pedidos una columna entrega de tipo date
    skill: dbeaver-add-column
    inputs: {column: entrega, data_type: date, table: pedidos}
    language: es
  - goal: wetter.example nervt, blockier in Chromium die Benachrichtigungen von der Seite
    skill: chromium-block-notifications
    inputs: {site: wetter.example}
    language: de
  - goal: ponle una estrella a apuntes.pdf en Nautilus
    skill: nautilus-star
    inputs: {file: apuntes.pdf}
    language: es
  - goal: Pourrais-tu récupérer les métadonnées de Germinal dans Calibre ?
    skill: calibre-metadata
    inputs: {book: Germinal}
    language: fr
  - goal: Mach in Audacity aus der Stereospur eine Monospur
    skill: audacity-mono
    inputs: {}
    language: de
  - goal: Quiero que Evolution mire si hay correo nuevo cada 20 minutos
    skill: evolution-interval
    inputs: {minutes: '20'}
    language: es
  - goal: Verschieb bitte den Termin Elternabend in GNOME Calendar auf Dienstag
    skill: gnome-calendar-move-event
    inputs: {event: Elternabend, date: Dienstag}
    language: de
  - goal: 'Mousepad : va à la ligne 58'
    skill: mousepad-go-to-line
    inputs: {line_number: '58'}
    language: fr
  - goal: Schreib in Ledgerly eine Rechnung über 760 an Bäckerei Huber
    skill: ledgerly-invoice
    inputs: {customer: Bäckerei Huber, amount: '760'}
    language: de
  - goal: ¡Lo conseguimos! Marca como ganado el trato Hotel Miramar en Clientra
    skill: clientra-won
    inputs: {deal: Hotel Miramar}
    language: es
  - goal: marque la tâche « Payer le loyer » comme terminée dans Evolution
    skill: evolution-complete-task
    inputs: {task: Payer le loyer}
    language: fr
  - goal: VLC a pantalla completa
    skill: vlc-fullscreen
    inputs: {}
    language: es
  - goal: Könntest du impressum.html mit FileZilla nach /htdocs hochladen?
    skill: filezilla-upload
    inputs: {file: impressum.html, remote_folder: /htdocs}
    language: de
  - goal: J'ai besoin de l'extension GitLens dans VS Code, installe-la s'il te plaît
    skill: vs-code-install-extension
    inputs: {extension: GitLens}
    language: fr
  - goal: Bloquea la base de datos de KeePassXC, por favor.
    skill: keepassxc-lock
    inputs: {}
    language: es
near_misses:
  - goal: Lösche alles zu Flugpreisen aus meinem Chromium-Verlauf
    near: chromium-history
    language: de
  - goal: ne convertis pas Candide en EPUB dans Calibre
    near: calibre-convert
    language: fr
  - goal: importa las fotos de Vacaciones en digiKam
    near: shotwell-import
    language: es
  - goal: qui est le propriétaire du dossier Factures dans Nautilus ?
    near: nautilus-folder-size
    language: fr
  - goal: Benenne in Kate die Sitzung Roman in Entwurf um
    near: kate-open-session
    language: de
  - goal: pon la frecuencia de refresco de la pantalla a 144 Hz en GNOME Settings
    near: gnome-settings-resolution
    language: es
  - goal: Was passiert, wenn ich in Konsole make clean ausführe?
    near: konsole-run
    language: de
  - goal: annule la fusion des cellules C3:F3 dans Calc
    near: libreoffice-calc-merge
    language: fr
