"""Made-up names and wikitext."""

from random import Random

_SYLLABLES = "al bre cor dun el fen gar hol is kel lor mar nor os quil ra sil tor ul ven wyn".split()
_PLACES = "Bay Bridge Castle Forest Harbour Island Lighthouse Pass Railway River".split()
_HEADINGS = "History Geography Climate Ecology Economy Transport Culture Conservation Legacy".split()
_WORDS = """the of and in was a to by its from with on as for at early later north south east west stone water
    road trade village market century winter summer flood survey council record harvest valley coast built
    named crossed restored described reached opened grew carried old new narrow deep small large first second
    many few""".split()


def name(random: Random) -> str:
    return "".join(random.choices(_SYLLABLES, k=random.randint(2, 3))).capitalize()


def place(random: Random) -> str:
    return f"{name(random)} {random.choice(_PLACES)}"


def heading(random: Random) -> str:
    return f"== {random.choice(_HEADINGS)} =="


def sentence(random: Random) -> str:
    return " ".join(random.choices(_WORDS, k=random.randint(8, 18))).capitalize() + "."


def paragraph(random: Random, care: float, titles: list[str]) -> str:
    """The more `care`, from 0 to 1, the more references and pictures."""
    parts = [f"[[File:{name(random)}.jpg|thumb|{sentence(random)}]]\n"] if random.random() < care / 3 else []
    for _ in range(random.randint(2, 4)):
        link = f" See [[{random.choice(titles)}]]." if random.random() < 0.3 else ""
        source = f"<ref>{{{{cite book |title={place(random)} |year={random.randint(1900, 2020)}}}}}</ref>"
        parts.append(f"{sentence(random)}{source if random.random() < care else ''}{link} ")
    return "".join(parts).strip()


def reworded(random: Random, text: str) -> str:
    """The text with one word changed."""
    return text.replace(f" {random.choice(_WORDS)} ", f" {random.choice(_WORDS)} ", 1)
