import ctypes
import importlib.metadata
from pathlib import Path

import visc
from visc import _occluder, _raw


def test_structs_have_the_c_compilers_layout():
    rows = (Path(__file__).parents[2] / "layout.txt").read_text().splitlines()
    ours = []
    for name, struct in vars(_raw).items():
        if isinstance(struct, type) and issubclass(struct, ctypes.Structure):
            ours.append(f"{name} 0 {ctypes.sizeof(struct)}")
            fields = {field: getattr(struct, field) for field, _ in struct._fields_}
            ours += [f"{name}.{field} {place.offset} {place.size}" for field, place in fields.items()]
    assert ours == [row for row in rows if not row.startswith("#")]
    assert _occluder._INSTANCE.itemsize == ctypes.sizeof(_raw.visc_instance)
    assert visc.DRAW.itemsize == ctypes.sizeof(_raw.visc_draw)


def test_the_package_and_the_library_are_one_version():
    assert importlib.metadata.version("visc") == ".".join(map(str, visc.version()))
    assert visc.kernel_supported(visc.best_kernel())
    assert visc.name_of(visc.Kernel.PORTABLE) == "portable"


def test_the_package_is_marked_as_typed():
    assert Path(visc.__file__).with_name("py.typed").exists()
