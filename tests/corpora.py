"""Small invented collections with plain topics."""

from itertools import cycle, islice

THEMES = {
    "espresso machine": ["grinder", "crema", "barista", "roast", "portafilter", "milk"],
    "mountain bike": ["suspension", "trail", "helmet", "tyre", "saddle", "pedal"],
    "tax return": ["deduction", "refund", "accountant", "deadline", "income", "audit"],
    "coral reef": ["diver", "algae", "bleaching", "lagoon", "fish", "ocean"],
}
HALVES = [[0, 2, 4, 6, 8, 10], [1, 3, 5, 7, 9, 11]]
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


def embedded():
    """Texts with nothing in common, whose vectors group them into `HALVES`."""
    directions = [[1, 0.1, 0, 0], [0, 0, 1, 0.1]]
    return [
        {"text": nonsense(37 * number), "embedding": [value + number / 200 for value in directions[number % 2]]}
        for number in range(12)
    ]


def nonsense(number):
    """A word of no language, different for each number."""
    return "zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{number:03}")
