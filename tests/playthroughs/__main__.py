"""`python -m tests.playthroughs` writes the stored playthroughs anew, for when a rule is meant to change."""

from tests.playthroughs.catalogue import FOLDER, PLAYTHROUGHS, play

FOLDER.mkdir(exist_ok=True)
for unlisted in set(FOLDER.iterdir()) - {playthrough.path for playthrough in PLAYTHROUGHS}:
    unlisted.unlink()
for playthrough in PLAYTHROUGHS:
    text = "".join(f"{line}\n" for line, _ in play(playthrough))
    if not playthrough.path.exists() or playthrough.path.read_text(encoding="utf-8") != text:
        playthrough.path.write_text(text, encoding="utf-8", newline="\n")
        print(f"rewrote {playthrough.name}")
