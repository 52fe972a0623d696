"""Every public function is bound, with the names and defaults that its header gives it."""

import ast
import re
from pathlib import Path

import pytest
from binding import needs_own_classes, warpcv

HEADERS = Path(__file__).parents[2] / "include" / "opencv2" / "warpcv"
# Python has arrays and DLPack in place of raw pointers and views.
FOR_POINTERS = ("blob_raw", "outputs_raw", "dlpack", "core", "older_opencv")
INTERNAL = ("stereo_methods",)


def declarations():
    found = {}
    for header in HEADERS.glob("*.hpp"):
        if header.stem in FOR_POINTERS + INTERNAL:
            continue
        code = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)
        for name, listed in re.findall(r"^CV_EXPORTS [^(;]*?(\w+)\((.*?)\);", code, re.M | re.S):
            parts = re.findall(r"(?:[^,(]|\([^)]*\))+", listed)
            pairs = (re.search(r"(\w+)(?:\[4\])?(?: = (.*))?$", part, re.S) for part in parts)
            found.setdefault(name, []).append({pair[1]: pair[2] for pair in pairs})
    return found


DECLARED = declarations()


def overloads(function):
    for signature, _, defaults in function.__nb_signature__:
        arguments = ast.parse(re.sub(r"\\=?\d+", "0", signature) + ": ...").body[0].args
        names = [argument.arg for argument in arguments.args]
        optional = names[len(names) - len(arguments.defaults) :]
        yield names, dict(zip(optional, defaults or (), strict=False))


def value_of(default):
    try:
        return ast.literal_eval(default.title() if default in ("true", "false") else default)
    except (ValueError, SyntaxError):
        return getattr(warpcv, default, None)


def test_the_headers_were_read():
    assert len(DECLARED) > 170


@pytest.mark.parametrize("name", sorted(DECLARED))
def test_a_function_follows_its_header(name):
    function = getattr(warpcv, name, None) or getattr(warpcv.presets, name)
    assert any(documentation for _, documentation, _ in function.__nb_signature__)
    for names, defaults in overloads(function):
        given = set(names) - {"datalayout"}
        matches = [declared for declared in DECLARED[name] if given <= {*declared, "stream"}]
        if name.startswith(("minMax", "blobFromImage")):
            matches = matches or DECLARED[name]
        assert matches, names
        # Arguments of one type cannot be told apart by the compiler, so their order matters most.
        required = [each for each in names if each not in defaults]
        assert any(
            required == [each for each in declared if each in required] for declared in matches
        )
        for each, default in matches[0].items():
            if default is not None and value_of(default) is not None:
                assert defaults[each] == value_of(default), each


def names_in(stub):
    nodes = (getattr(node, "target", node) for node in stub.body)
    return {getattr(node, "name", None) or getattr(node, "id", "_") for node in nodes}


def public(names):
    return {name for name in names if not name.startswith("_")}


@needs_own_classes
def test_the_stubs_have_every_name():
    folder = Path(warpcv.__file__).parent / "_native"
    stub, presets = (ast.parse((folder / f).read_text()) for f in ("__init__.pyi", "presets.pyi"))
    assert public(names_in(stub)) == public(dir(warpcv._native)) - {"presets"}
    assert public(names_in(presets)) == public(dir(warpcv.presets))
    for node in (node for node in stub.body if isinstance(node, ast.ClassDef)):
        assert public(names_in(node)) == public(vars(getattr(warpcv, node.name))), node.name
