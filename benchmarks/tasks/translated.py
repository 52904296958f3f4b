"""Some of our own tasks with their goals in other languages. The applications stay in English.

A model wrote the translations. A seed draws the same values as it does for the task in English.
"""

import copy

from benchmarks.tasks import suite, unseen

_GERMAN = {
    "send-message": (
        "Schick dieses Formular mit dem Namen {person}, der E-Mail-Adresse {email} und der "
        'Nachricht "{text}" ab'
    ),
    "search-shop": 'Such in diesem Shop nach "{item}"',
    "change-newsletters": (
        "Nimm den Haken bei {drop} raus, setz einen bei {add} und speichere meine Einstellungen"
    ),
    "cancel-order": "Storniere die Bestellung von {person}",
    "read-order-total": "Wie hoch ist der Gesamtbetrag der Bestellung von {person}?",
    "write-note": 'Öffne Mousepad, schreib "{text}" und speichere das als {file}',
    "add-to-list": 'Füg "{item}" am Ende dieser Liste hinzu und speichere die Datei',
    "rewrite-note": 'Ersetze den Text dieser Notiz durch "{text}" und speichere sie',
    "set-cell": "Trag {count} in Zelle B{row} ein und speichere die Tabelle",
    "update-price": "Ändere den Preis von {item} auf {price} und speichere die Tabelle",
    "rename-file": "Benenne {file} in {name} um",
    "make-folder": 'Leg in Thunar einen Ordner namens "{folder}" an',
    "change-address": (
        'Ändere auf dieser Website meine Adresse unter "{use} address" in {street}, {city}, '
        "Postleitzahl {postcode}"
    ),
    "amend-basket": (
        "Ändere in meinem Warenkorb die Menge von {item} auf {count} und entferne {other}"
    ),
    "reply-to-mail": 'Antworte auf die E-Mail von {person} zum Thema {topic} mit "{text}"',
}
_SPANISH = {
    "send-message": (
        'Envía este formulario con el nombre {person}, el correo {email} y el mensaje "{text}"'
    ),
    "search-shop": 'Busca "{item}" en esta tienda',
    "change-newsletters": "Desmarca {drop}, marca {add} y guarda mis preferencias",
    "cancel-order": "Cancela el pedido de {person}",
    "read-order-total": "¿Cuál es el total del pedido de {person}?",
    "write-note": 'Abre Mousepad, escribe "{text}" y guárdalo como {file}',
    "add-to-list": 'Añade "{item}" al final de esta lista y guarda el archivo',
    "rewrite-note": 'Sustituye el texto de esta nota por "{text}" y guárdala',
    "set-cell": "Pon {count} en la celda B{row} y guarda la hoja",
    "update-price": "Cambia el precio de {item} a {price} y guarda la hoja",
    "rename-file": "Cambia el nombre de {file} a {name}",
    "make-folder": 'Crea en Thunar una carpeta que se llame "{folder}"',
    "change-address": (
        'En esta web, cambia mi dirección de "{use} address" a {street}, {city}, código postal '
        "{postcode}"
    ),
    "amend-basket": "En mi cesta, cambia la cantidad de {item} a {count} y quita {other}",
    "reply-to-mail": 'Responde al correo de {person} sobre {topic} con "{text}"',
}


def _worded(wordings):
    english = suite.TASKS | unseen.TASKS
    tasks = {name: copy.copy(english[name]) for name in wordings}
    for name, task in tasks.items():
        task.wordings = (wordings[name],)
    return tasks


GERMAN, SPANISH = _worded(_GERMAN), _worded(_SPANISH)
