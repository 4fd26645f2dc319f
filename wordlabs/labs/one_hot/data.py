"""The lab's story, already in lower case and without punctuation, one sentence a line."""

STORY = """\
the island has one road one shop and one library
the library is an old boat shed with a green door
every friday the ferry brings books and the ferry takes books away
ada has kept the shelves for thirty years
she knows who wants murder and who wants romance
she knows which farmer reads poems behind his tractor
last winter a storm tore half the slates from the roof
rain dripped all night on history and most of travel
by morning the floor was a shallow brown lake
neighbours came with buckets towels and a wheelbarrow
they hung wet novels on washing lines across the school hall
the baker dried an atlas in his cooling oven
for weeks afterwards norway smelled faintly of bread
the council sent a polite young man to inspect the damage
he suggested that a computer could hold the whole collection
ada asked whether the computer would understand any of it
he said that first each word must become a number
she asked which number he had in mind for sorrow
the young man looked at his shoes and promised to find out
fog stopped the ferry so he stayed until monday
he borrowed a thin book about whales and then a thick one
on sunday he climbed a ladder and helped to mend the gutter
children carried the dry volumes home in fish boxes
some pages were wrinkled and some had swapped their endings
a detective now solves her case during a recipe for soup
nobody has complained and two people have tried the soup
in spring the new roof was finished under a clear sky
the harbour band played the only three tunes it knew
ada cut a ribbon made from red sail cloth
then she opened the green door and put the kettle on
a letter arrived in june with a city postmark
it said that sorrow was number four thousand and six
it said that sausage was very close by which seemed wrong
ada pinned the letter above her desk beside the tide table
the book about whales is still overdue
"""


def story_tokens() -> list[str]:
    """Return the story's words, in order."""
    return STORY.split()
