from conftest import EXAMPLE

import dslint


def test_the_four_screens_cover_the_rubric():
    screens = ("acceso", "perfil", "pedido", "contacto")
    assert [dslint.score(EXAMPLE / "src/screens" / name, cache=False).score for name in screens] == [3, 2, 1, 0]
