"""A chapter the size of The Assize: a camp, people to question, a shop, and a council that counts it all up."""

PEOPLE = ["ada", "bo", "cy", "dee"]
PRICES = {"rope": 1, "map": 2, "salt": 3, "ring": 6}
CLUES = [f"c{number}" for number in range(12)]
ENDINGS = ["secret", "jail", "win", "lose", "dead"]
GAME = """[story]
start = "camp.dialogue.md"
[variables]
gold = { type = "number", start = 6 }
day = { type = "number", start = 1 }
hp = { type = "number", start = 6, min = 0, max = 8 }
heat = { type = "percent", start = 10 }
margin = { type = "number" }
votes = { type = "number" }
"rep_{who}" = { type = "number" }
"got_{what}" = { type = "yesno" }
[commands]
"Check(dc)" = "set margin = 3D6 - dc"
"Rep(who)" = "set rep_{who} += 1"
"Get(what)" = "set got_{what} = true"
"Gold(n)" = "set gold += n"
Harm = "set hp -= D3"
Rest = "set hp += 2, heat -= 10"
Heat = "set heat += 15"
Next = "set day += 1"
Vote = "set votes += 1"
[keys]
"""


class RandomChapter:
    """Jail needs more heat than there is to be had, so it is impossible."""

    def __init__(self, rng):
        self.rng, self.keys, self.heats = rng, [], 3
        self.clues = rng.sample(CLUES, len(CLUES))
        scripts = {"camp": self.camp(), **{who: self.talk(who) for who in PEOPLE}, "council": self.council()}
        self.texts = {f"{name}.dialogue.md": "\n\n".join(blocks) + "\n" for name, blocks in scripts.items()}
        self.texts["dialogue-lsp.toml"] = GAME + "".join(f'K{n} = "{test}"\n' for n, test in enumerate(self.keys))

    def when(self, *tests):
        self.keys.append(" AND ".join(tests))
        return f"`K{len(self.keys) - 1}?`"

    def any_test(self):
        pick = self.rng.choice
        return pick([f"got_{pick(CLUES)}", f"got_{pick(list(PRICES))}", f"rep_{pick(PEOPLE)} >= {pick([1, 2])}",
                     f"gold >= {self.rng.randint(2, 8)}", f"day >= {self.rng.randint(2, 5)}"])

    def camp(self):
        return ["# Camp", f"{self.when('hp <= 0')} => [Fall](council.dialogue.md#dead)",
                f"{self.when('day > 10')} => [Go](council.dialogue.md)", "- `heat%` A raid. `Harm()`\n- `%` Quiet.",
                "Dawn.", *(f"- See {who}. `Next()` => [Go]({who}.dialogue.md)" for who in PEOPLE),
                "- Sleep. `Next()` `Rest()` => [Go](#camp)", '- Work. `Next()` `Gold("2")` => [Go](#camp)', "- Shop.",
                "# Shop",
                *(f'- {self.when(f"NOT got_{item}", f"gold >= {price}")} Buy. `Gold("-{price}")` `Get("{item}")` '
                  "=> [Go](#shop)" for item, price in PRICES.items()), "- Leave. => [Go](#camp)"]

    def talk(self, who):
        blocks = [f"# {who}"]
        for number in range(5):
            tests = [self.any_test() for _ in range(self.rng.randint(0, min(number, 2)))]
            clue = f' `Get("{self.clues.pop()}")`' if self.clues and number < 3 else ""
            self.heats -= number == 1
            loss = "`Heat()`" if number == 1 and self.heats >= 0 else "`Harm()`"
            blocks += [f'- {self.when(f"NOT got_{who}{number}", *tests)} Ask. `Get("{who}{number}")` `Check("11")`',
                       f'  > `if` {self.when("margin >= 0")}\n  >\n  > Yes. `Rep("{who}")`{clue}\n  >\n'
                       f"  > `else`\n  >\n  > No. {loss}"]
        return [*blocks, "- Leave.", "=> [Go](camp.dialogue.md#camp)"]

    def council(self):
        votes = [self.when(self.any_test(), self.any_test()) for _ in range(8)]
        votes += [self.when(f"rep_{who} >= 2") for who in PEOPLE]
        secret = self.when("votes >= 8", "got_ring", *(f"got_{clue}" for clue in self.rng.sample(CLUES, 3)))
        return ["# Council", *(f"{vote} Aye. `Vote()`" for vote in votes), f"{secret} => [Go](#secret)",
                f"{self.when('heat >= 60')} => [Go](#jail)", f"{self.when('votes >= 5')} => [Go](#win)",
                "=> [Go](#lose)", *(f"# {ending}\n\nSo it ends.\n\n=> [End](#END)" for ending in ENDINGS)]
