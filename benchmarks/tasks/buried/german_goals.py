"""Mousepad's held-out goals in German, for its German interface. A model translated them."""

GOALS = {
    "mousepad-unindent-at-once": (
        "Wenn ich mit Leerzeichen einrücke, muss ich sie alle einzeln wieder wegmachen. Sorg "
        "dafür, dass ein Druck auf die Rücktaste gleich eine ganze Ebene wegnimmt."
    ),
    "mousepad-short-title": (
        "Ich will oben im Fenster nicht den ganzen Ordnerpfad haben, sondern nur, wie die Datei "
        "heißt"
    ),
    "mousepad-keep-tab-strip": (
        "Lass die Tableiste auch dann sichtbar, wenn nur ein einziges Dokument offen ist"
    ),
    "mousepad-own-windows": (
        "Ich bin kein Fan von Tabs. Könnte ab jetzt jedes Dokument, das ich aufmache, sein "
        "eigenes Fenster bekommen?"
    ),
    "mousepad-keep-backups": (
        "Behalte immer ein Backup der alten Version, wenn ich beim Speichern etwas überschreibe"
    ),
    "mousepad-reopen-documents": (
        "Es wäre schön, da weitermachen zu können, wo ich aufgehört habe. Der Editor soll bei "
        "jedem Start alle meine offenen Dokumente zurückholen."
    ),
    "mousepad-longer-recent-list": "Merk dir die letzten 25 Dokumente, die ich geöffnet habe",
    "mousepad-windows-newlines": (
        "Das geht an jemanden, der Notepad auf einem PC benutzt, also mach die Art von "
        "Zeilenumbrüchen rein, die man da verwendet, und speichere es."
    ),
    "mousepad-trim-lines": (
        "Mach die überflüssigen Leerzeichen hinten an den Zeilen weg und speichere"
    ),
    "mousepad-blue-theme": (
        "Von dem ganzen Weiß tun mir die Augen weh. Kann ich das Cobalt-Theme haben?"
    ),
}
