"""The usual English short forms of forenames that are not simply their first three letters or more."""

from collections import defaultdict

_SHORT_FORMS = """
abigail abby gail | albert al bert | alexander sandy sasha | alexandra lexi sandra sasha | alfred al fred
amanda mandy | andrew andy drew | angela angie | anthony tony | antonio tony | barbara barbie babs | benjamin benny
catherine cathy kate katie | charles charlie chuck | christina tina | cynthia cindy | daniel danny | david dave
deborah debbie | donald donnie | dorothy dot dottie | edward ed eddie ted ned | elizabeth liz lizzie beth betty betsy
eugene gene | francis frank | francisco frank paco | frederick freddie | gerald jerry | harold hal harry
henry hank harry | jacob jake | jacqueline jackie | james jim jimmy jamie | jennifer jenny | jessica jessie
joanna jo | joanne jo | john jack johnny | joseph joe joey | josephine jo josie | judith judy
katherine kathy kate katie | kathleen kathy kate katie | kenneth kenny | lawrence larry | leonard lenny
margaret maggie meg peggy | matthew matty | michael mike mikey mick | nathan nate | nathaniel nate
nicholas nick nicky | nicole nikki | patricia patty tricia trish | rebecca becky becca | richard rick ricky dick richie
robert bob bobby robbie | ronald ronnie | samuel sammy | sandra sandy | stephen steve | susan sue susie
theodore ted teddy | theresa terry tess | thomas tom tommy | timothy timmy | victoria vicky tori
virginia ginny | william bill billy willie liam | zachary zack
"""


def _full_names_by_short_form() -> dict[str, set[str]]:
    full_names = defaultdict(set)
    for group in _SHORT_FORMS.strip().replace("\n", "|").split("|"):
        full_name, *short_forms = group.split()
        for form in (full_name, *short_forms):
            full_names[form].add(full_name)
    return dict(full_names)


_FULL_NAMES = _full_names_by_short_form()


def are_forms_of_one_name(one: str, other: str) -> bool:
    """Says whether two words in lower case, such as "bob" and "robbie", may stand for the same forename."""
    return one in _FULL_NAMES and not _FULL_NAMES[one].isdisjoint(_FULL_NAMES.get(other, ()))
