"""Small invented collections with plain topics."""

from itertools import cycle, islice

THEMES = {
    "espresso machine": ["grinder", "crema", "barista", "roast", "portafilter", "milk"],
    "mountain bike": ["suspension", "trail", "helmet", "tyre", "saddle", "pedal"],
    "tax return": ["deduction", "refund", "accountant", "deadline", "income", "audit"],
    "coral reef": ["diver", "algae", "bleaching", "lagoon", "fish", "ocean"],
}
PETS = [
    "My puppy barks",
    "Terrier dogs fetch",
    "A dog's kennel",
    "Walking the puppy and hound",
    "Dogs and puppies",
    "Spaniel dog",
]
MONEY = [
    "Mortgage loan",
    "Lending and loans",
    "Borrow from a bank",
    "Bank interest on debt",
    "Credit and loan debt",
    "Lender banks",
]


def themed(themes=THEMES, each=8):
    """`each` documents for every theme in turn."""
    documents = []
    for offset, (theme, words) in enumerate(themes.items()):
        for number in range(each):
            first, second, third = islice(cycle(words), number, number + 3)
            title = f"{words[number % len(words)].title()} and {theme}" + " again" * (number // len(words))
            documents.append(
                {"title": title, "snippet": f"The {theme} with {first}, {third} or {second}. No. {offset}{number}."}
            )
    return documents


def about(*subjects, each=6):
    """Documents that share nothing but their subject: `each` for every subject in turn."""
    return [
        f"{subject}, {nonsense(each * offset + number)}"
        for offset, subject in enumerate(subjects)
        for number in range(each)
    ]


def nonsense(number):
    """A word of no language, different for each number."""
    return "zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{number:03}")
