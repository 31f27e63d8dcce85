"""How much of a clean text's topics survive when each text arrives as an e-mail.

python benchmarks/wrapping.py [--bench ../shared/bench] [--every N]

Each task of the banking and stackoverflow sets is clustered as it is, and again with every text inside an invented
mail. The figure is `ari`. The command fails if wrapping costs more than 0.05.
"""

import argparse
import html
import random
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import subtopic
from subtopic.evaluation import Task, read_tasks, score

Style = Callable[[str, str, random.Random], dict[str, str]]

MOST_LOSS = 0.05
FIRST_NAMES = "Maria John Priya Wei Fatima Tom Olga Carlos Aisha Ken Laura Sam Noor Erik Grace Ivan Yuki Paul".split()
LAST_NAMES = "Lopez Smith Patel Chen Khan Baker Novak Silva Okafor Sato Rossi Green Haddad Berg Kim Petrov".split()
JOBS = "Purchasing Manager|Head of Sales|Senior Accountant|Software Engineer|Office Assistant|CEO|Team Lead".split("|")
COMPANIES = "Alder & Finch Ltd|Bluegate Logistics|Corvid Labs|Dunmore Foods|Elmhurst Dental|Foxglove Media".split("|")
SUBJECTS = ["Support request", "Question", "Re: Your enquiry", "Help needed", "Urgent", "Fwd: Question", ""]
GREETINGS = ["Hi team,", "Hello,", "Dear Support,", "Hi {agent},", "Good morning,", "Dear Sir or Madam,", "Hey", ""]
OPENERS = ["I hope you are well.", "Sorry to bother you again.", "I have a quick question.", "", "", "", ""]
CLOSERS = ["Thanks in advance for your help.", "I look forward to hearing from you.", "Please advise.", "", "", ""]
SIGN_OFFS = ["Kind regards,", "Best regards,", "Thanks,", "Many thanks", "Cheers,", "Sincerely,", "Best,", "--"]
FOOTERS = [
    "This email and any attachments are confidential and intended solely for the addressee. If you have received it "
    "in error, please notify the sender and delete it from your system.",
    "{company} is registered in England and Wales under number {number}. Any views expressed are those of the author.",
    "Please consider the environment before printing this email.",
    "Sent from my iPhone",
    "Get Outlook for Android",
    *[""] * 5,
]
QUOTATIONS = [
    "On Mon, {day} Mar 2024 at 09:{day}, {agent} <support@example.com> wrote:\n> Hello {first},\n> {earlier}",
    "-----Original Message-----\nFrom: {agent} <support@example.com>\nSent: {day} March 2024 14:{day}\nTo: {name}\n"
    "Subject: Your enquiry\n\n{earlier}",
    *[""] * 5,
]


def as_mail(message: str, earlier: str, chance: random.Random) -> dict[str, str]:
    """The message as a mail, which may quote an earlier one on another topic."""
    first, last, company = (chance.choice(each) for each in (FIRST_NAMES, LAST_NAMES, COMPANIES))
    card = [chance.choice(JOBS), company, f"Tel: +44 20 7946 {chance.randrange(10_000):04}", f"{first}@example.org"]
    name = chance.choice([first, f"{first} {last}", f"{first} {last}"])
    signature = "\n".join([chance.choice(SIGN_OFFS), name, *card[: chance.randrange(5)]])
    facts = {"agent": chance.choice(FIRST_NAMES), "first": first, "name": name, "company": company, "earlier": earlier}
    facts |= {"day": chance.randrange(10, 29), "number": chance.randrange(10**7)}
    greeting, footer, quotation = (chance.choice(each).format(**facts) for each in (GREETINGS, FOOTERS, QUOTATIONS))
    body = " ".join(filter(None, [chance.choice(OPENERS), message])) + "\n\n" + chance.choice(CLOSERS)
    parts = [greeting, body, signature if chance.random() < 0.85 else "", footer, quotation]
    return {"subject": chance.choice(SUBJECTS), "description": "\n\n".join(filter(None, parts))}


def german_outlook(message: str, earlier: str, chance: random.Random) -> dict[str, str]:
    pick = chance.choice
    name = f"{pick('Jürgen Anke Uwe Sabine Özlem Lars Birgit'.split())} {pick('Weiß Krüger Yılmaz Vogt Böhm'.split())}"
    firm = pick(["Lindwurm", "Talblick", "Nordkies", "Eulenhof", "Brückner & Sohn", "Rheinfeder"]) + " GmbH"
    greeting = pick(
        ["Sehr geehrte Damen und Herren,", "Guten Tag,", "Hallo zusammen,", "Liebes Support-Team,", "Moin!"]
    )
    closer = pick(["Vielen Dank im Voraus.", "Für Rückfragen stehe ich gerne zur Verfügung.", "", ""])
    sign_off = pick(["Mit freundlichen Grüßen", "Viele Grüße", "Freundliche Grüsse", "MfG", "Danke und Gruß"])
    card = f"Einkauf\r\n{firm}\r\nAm Markt {chance.randrange(99)}, 34117 Kassel\r\nTel. 0561 {chance.randrange(10**6)}"
    legal = f"Sitz der Gesellschaft: Kassel, Amtsgericht Kassel HRB {chance.randrange(9999)}, Geschäftsführer: {name}"
    footer = pick([legal, "Diese E-Mail enthält vertrauliche Informationen.", "Von meinem iPhone gesendet", ""])
    header = f"Von: Kundendienst\r\nGesendet: Montag, 4. März 2024 10:{chance.randrange(10, 60)}\r\nAn: {name}"
    quotation = pick([f"{'_' * 32}\r\n{header}\r\nBetreff: Ihre Anfrage\r\n\r\n{earlier}", "", ""])
    signature = "\r\n".join([sign_off, pick(["", "i. A. ", "Dr. ", "", ""]) + name, pick([card, ""])])
    return {"text": "\r\n\r\n".join([greeting, message, closer, signature, footer, quotation])}


def french_gmail(message: str, earlier: str, chance: random.Random) -> dict[str, str]:
    pick = chance.choice
    name = (
        f"{pick('Élodie Jean-Luc Inès Hugo Maëlle Yann'.split())} {pick(['MARTIN', 'Le Goff', 'de Villiers', 'Roux'])}"
    )
    greeting = pick(["Bonjour,", "Madame, Monsieur,", "Bonsoir", "Bonjour à tous,", "Salut !"])
    closer = pick(["Merci d'avance.", "Dans l'attente de votre retour, je vous prie d'agréer mes salutations.", ""])
    signature = pick(["Cordialement,", "Bien à vous,", "Bien cordialement", "Bonne journée,", "Cdlt"]) + f"<br>{name}"
    card = pick([f"Responsable des achats<br>06 12 34 {chance.randrange(10, 99)} 78", "Chargée de clientèle", ""])
    attribution = f"Le lun. 4 mars 2024 à 10:{chance.randrange(10, 60)}, Aide &lt;aide@example.fr&gt; a écrit :"
    quotation = pick([f"{attribution}<blockquote>Bonjour,<br>{html.escape(earlier)}</blockquote>", "", ""])
    parts = [greeting, html.escape(message), closer, signature, card, pick(["Envoyé de mon iPad", "", ""]), quotation]
    return {"text": "".join(f'<div dir="ltr">{part}</div>' for part in parts)}


def web_form(message: str, earlier: str, chance: random.Random) -> dict[str, str]:
    pick = chance.choice
    first, last = pick(FIRST_NAMES), pick(LAST_NAMES)
    lines = [
        "You have a new submission from the contact form.",
        f"Full name: {first} {last}\nEmail address: {first}.{last}@example.org",
        f"Customer number: {chance.randrange(10**6)}\nPriority: {pick(['Low', 'Normal', 'High'])}",
        f"How can we help?\n{message}",
        f"Browser: {pick(['Chrome 120', 'Safari 17', 'Firefox 121'])}\nI agree to the privacy policy: Yes",
    ]
    return {"title": f"[Ticket #{chance.randrange(10**5)}] Contact form", "text": "\n".join(lines)}


def from_a_phone(message: str, earlier: str, chance: random.Random) -> dict[str, str]:
    pick = chance.choice
    ending = pick(["thx", "thanks!", f"- {pick(FIRST_NAMES)}", f"{pick(FIRST_NAMES)} {pick(LAST_NAMES)}", ""])
    footer = pick(["Sent from my Galaxy", "Sent from Yahoo Mail on Android", "Sent with Proton Mail secure email.", ""])
    return {"text": "\n\n".join([pick(["hi", "hey guys,", "", ""]), message, ending, footer])}


def clean(message: str, earlier: str, chance: random.Random) -> dict[str, str]:
    return {"description": message}


def on_one_line(style: Style) -> Style:
    """The same mails, from an export that drops line breaks."""
    return lambda *given: {field: " ".join(text.split()) for field, text in style(*given).items()}


STYLES: dict[str, Style] = {
    "clean": clean,
    "English mails": as_mail,
    "English mails on one line": on_one_line(as_mail),
    "German, from Outlook": german_outlook,
    "German on one line": on_one_line(german_outlook),
    "French HTML, from Gmail": french_gmail,
    "web form": web_form,
    "web form on one line": on_one_line(web_form),
    "from a phone": from_a_phone,
}


def ari(task: Task, style: Style, *, keep_wrapping: bool = False) -> float:
    chance = random.Random(task.id)
    messages = [document["title"] for document in task.documents]
    documents = [style(message, chance.choice(messages), chance) for message in messages]
    result = subtopic.cluster(documents, options={"keep_wrapping": keep_wrapping})
    return score(task, [topic.documents for topic in result.clusters]).measures["ari"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bench", type=Path, default=Path(__file__).resolve().parents[2] / "shared/bench")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth task")
    arguments = parser.parse_args()
    losses = []
    print("| Set | Style | By default | With `keep_wrapping` |\n|---|---|---|---|")
    for name in ("banking", "stackoverflow"):
        tasks = list(read_tasks(arguments.bench / f"tasks/{name}.jsonl.gz"))[:: arguments.every]
        figures = {}
        for title, style in STYLES.items():
            figures[title] = mean(ari(task, style) for task in tasks)
            kept = mean(ari(task, style, keep_wrapping=True) for task in tasks)
            print(f"| {name} | {title} | {figures[title]:.3f} | {kept:.3f} |", flush=True)
        losses.append(figures["clean"] - min(figures.values()))
    if max(losses) > MOST_LOSS:
        sys.exit(f"Wrapping cost {max(losses):.3f} of ari.")


if __name__ == "__main__":
    main()
