"""The web page's modules and style sheets, in forms that fit inside one file."""

import base64
import json
import posixpath
import re
from importlib.resources import files

_IMPORT = re.compile(r'^((?:import|export|\})[^"\n]*from |import )"(\.[^"]+)";$', re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import (?:url\()?"([^"]+)"\)?;$', re.MULTILINE)


def import_map(entry: str) -> str:
    """A module and all that it imports, each as a data: URL under its path."""
    urls: dict[str, str] = {}

    def add(path: str) -> str:
        if path not in urls:
            urls[path] = ""  # Imports may form a circle.
            # Nothing is relative to a data: URL, so each import is changed to a name in the map.
            source = _IMPORT.sub(lambda m: f'{m[1]}"{add(_beside(path, m[2]))}";', _read(path))
            encoded = base64.b64encode(source.encode()).decode()
            urls[path] = f"data:text/javascript;base64,{encoded}"
        return path

    add(entry)
    return json.dumps({"imports": urls})


def starter(entry: str) -> str:
    """A script that runs a module of the map. Under 'strict-dynamic' its hash vouches for both."""
    return (
        'const { imports } = JSON.parse(document.querySelector("[type=importmap]").textContent);\n'
        f'const entry = {{ type: "module", src: imports["{entry}"] }};\n'
        'document.head.append(Object.assign(document.createElement("script"), entry));'
    )


def style_sheet(path: str) -> str:
    return _CSS_IMPORT.sub(lambda found: style_sheet(_beside(path, found[1])), _read(path))


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _read(path: str) -> str:
    return files("deckfold_web").joinpath("static", *path.split("/")).read_text("utf-8")
