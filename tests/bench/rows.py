"""What is measured. A new row is a line here, and perhaps an action in editing.py."""

from typing import Callable, NamedTuple

import editing as do
import large_story
import marksman
import project
import real_games
import sending
import solving
import webassembly
from awkward import awkward_inputs
from measures import (cmark_program, doing, edits, growth, memory_ratio, opening, openings, peak_memory, ratio, scaling,
                      under_a_cap)
from webassembly import in_node


class Row(NamedTuple):
    work: str
    against: str
    measure: Callable


SMALL = "1,000 lines"
TYPING_ALONE = doing(do.letter, 100_000)
WHOLE_DOCUMENT_REQUESTS = {"full tokens": "semanticTokens/full", "the outline": "documentSymbol",
                           "folding": "foldingRange", "links": "documentLink"}

SECTIONS = {
    "Typing in 100,000 lines": [
        Row("A letter in speech, to its diagnostics", SMALL, scaling(do.letter, 2)),
        Row("A letter in speech, to its diagnostics", "an empty request",
            ratio(TYPING_ALONE, doing(do.empty_request, 100_000), 4)),
        Row("A weight edited", SMALL, scaling(do.weight, 3)),
        Row("A letter, then a hover", SMALL, scaling(do.letter_then_hover, 3)),
        Row("Enter pressed", SMALL, scaling(do.enter, 5)),
        Row("A letter in a speaker's name", SMALL, scaling(do.letter_in_name, 5)),
        Row("A letter in a heading that jumps point to", SMALL, scaling(do.letter_in_heading, 5)),
        Row("A letter, then a token delta", SMALL, scaling(do.letter_then_delta, 5)),
        *(Row(f"A letter just after a request for {name}", "the letter alone",
              ratio(doing(do.letter_after(method), 100_000), TYPING_ALONE, 10, turns=20, samples_per_turn=5))
          for name, method in WHOLE_DOCUMENT_REQUESTS.items()),
        Row("A letter just after a request for lenses", "the letter alone",
            ratio(doing(do.letter_after("codeLens"), 100_000, do.story_apart), TYPING_ALONE, 10, turns=20,
                  samples_per_turn=5)),
    ],
    "Opening and memory": [
        Row("Opening 100,000 lines, to its diagnostics", "the cmark-gfm program",
            ratio(opening(100_000), cmark_program(100_000), 2, turns=15, samples_per_turn=1)),
        Row("Peak memory for 100,000 lines", "", peak_memory(100_000, 68)),
        Row("Opening 1,000,000 lines", "100,000 lines",
            ratio(opening(1_000_000), opening(100_000), 15, turns=5, samples_per_turn=1)),
        Row("Peak memory for 1,000,000 lines", "100,000 lines", memory_ratio(1_000_000, 100_000, 11)),
        Row("Memory after 100,000 edits", "before them", growth(edits, 100_000)),
        Row("Memory after opening and closing 1,000 scripts", "before them", growth(openings, 1000)),
    ],
    "8,000 scripts of 100 lines, beside 40,000 assets and a loop of links": [
        Row("Indexing, to the last diagnostics", "", project.indexing(3)),
        Row("A hover meanwhile", "a hover afterwards", project.hover_meanwhile),
    ],
    "The odds of a story": [
        Row("Exact odds for 100,000 lines", "check",
            ratio(solving.exact_odds(100_000), solving.checking(100_000), 3, turns=5, samples_per_turn=1)),
        Row("An estimate for twelve rolls of D100000", "", solving.past_the_budget(solving.DICE, 10, 500)),
        Row("First lenses, for 100,000 lines in 100 scripts", "in one script",
            ratio(solving.first_lenses(100_000, 100), solving.first_lenses(100_000, 1), 2,
                  turns=5, samples_per_turn=1)),
        Row("A letter, then a hover, in 100,000 solved lines", SMALL, solving.hover_once_solved(3)),
        Row("A letter in 100,000 lines while the solver runs", SMALL,
            solving.letter_meanwhile(100_000, lambda bench, _: doing(do.letter, 1000)(bench), 2)),
        Row("A letter in 100,000 lines while the solver runs", "an empty request",
            solving.letter_meanwhile(100_000, lambda _, script: do.empty_request(script), 4)),
    ],
    "Real games, against check on 100,000 lines (and what 0.1.0 gave)": [
        *(Row(f"Exact odds for {family}:{size}", "check (an estimate)", real_games.campaign(family, size, limit))
          for family, size, limit in [("epilogue", 300, 10), ("echoes", 300, 10), ("chapters", 40, 10), ("hub", 40, 10),
                                      ("tally", 200, 50)]),
        Row("The Assize in five hours, with exact endings", "check (an estimate)", real_games.assize_in_five_hours(40)),
        Row("The Assize: exact worst and best, the rest to 0.1", "check (to 0.3)", real_games.assize(50)),
        Row("The Assize's first lenses", "check (15x)", real_games.first_lenses_of_the_assize(5)),
    ],
    "Asking The Assize": [
        Row("A route to its secret ending", "odds",
            real_games.against_odds("route", "--to", "6-the-verdicts.dialogue.md#the-dead-man-sworn")),
        Row("Runs that hear every line", "odds", real_games.against_odds("route", "--all")),
        Row("Checking it, with every proof", "odds", real_games.against_odds("check")),
    ],
    "Sending out": [
        Row("Ids for 100,000 lines", "check",
            ratio(sending.ids, solving.checking(100_000), 3, turns=5, samples_per_turn=1)),
        Row("A sheet of them, with no chances", "check",
            ratio(sending.sheet, solving.checking(100_000), 3, turns=5, samples_per_turn=1)),
        Row("The page of The Assize", "", sending.page_size(2)),
    ],
    "A whole story": [
        Row("Odds for a hub with 1,000 scripts that jump back", "100 scripts",
            ratio(large_story.hub_odds(1000), large_story.hub_odds(100), 15, turns=5, samples_per_turn=1)),
        Row("Checking 3,000 scripts with a cast of 3,000", "300 of each",
            ratio(large_story.checking_a_cast(3000), large_story.checking_a_cast(300), 15,
                  turns=5, samples_per_turn=1)),
        Row("Peak memory to play 3,000 variables and menus", "300 of each",
            large_story.sizes(large_story.play_memory, 3000, 300, 11)),
        Row("The output of stats for 3,000 scripts", "300 scripts",
            large_story.sizes(large_story.stats_output, 3000, 300, 11)),
        Row("Memory with 30 of a story's 1,000 scripts open", "3 open",
            large_story.sizes(large_story.memory_with_open_scripts, 30, 3, 1.3)),
        Row("Lenses in The Assize after a plain line or comment", "its first lenses",
            large_story.lenses_after_harmless_edits),
    ],
    "WebAssembly in Node": [
        Row("A letter in 100,000 lines", SMALL, in_node(scaling(do.letter, 2))),
        Row("Opening 100,000 lines", "native",
            ratio(in_node(opening(100_000)), opening(100_000), 2.5, turns=5, samples_per_turn=1)),
        Row("Exact odds for 100,000 lines", "native",
            ratio(in_node(solving.exact_odds(100_000)), solving.exact_odds(100_000), 2.5, turns=5, samples_per_turn=1)),
        Row("Odds for The Assize", "native",
            ratio(in_node(webassembly.odds_of_the_assize), webassembly.odds_of_the_assize, 2.5,
                  turns=2, samples_per_turn=1)),
        Row("The slowest letter while The Assize is solved", "",
            in_node(webassembly.slowest_letter(webassembly.first_script_of_the_assize, 30))),
        Row("The same while it loads, in a fresh process", "",
            in_node(webassembly.slowest_letter(webassembly.first_script_of_the_assize))),
        Row("The same while 100,000 lines in 100 scripts load", "",
            in_node(webassembly.slowest_letter(lambda bench: solving.save_in_parts(bench, 100_000, 100)))),
    ],
    "Other shapes of 100,000 lines": [
        Row("A letter in one huge list", SMALL, scaling(do.letter, shape=do.huge_list, turns=10)),
        Row("A weight edited in one huge list", SMALL, scaling(do.auto_weight_filled, shape=do.huge_list, turns=10)),
        Row("A letter, then a hover, in one huge list", SMALL,
            scaling(do.letter_then_hover, shape=do.huge_list, turns=10)),
        Row("A letter in one huge if block", SMALL, scaling(do.letter, shape=do.huge_if_block, turns=10)),
        Row("A line added at the very top", SMALL, scaling(do.line_at_the_top, turns=10)),
        Row("A paste of 5,000 lines", SMALL, scaling(do.paste, turns=10, samples_per_turn=3)),
    ],
    "Awkward input, to its diagnostics": [Row(name, "", under_a_cap(text)) for name, text in awkward_inputs().items()],
    "Against marksman": [
        Row(f"A letter, then a hover, in {lines:,} lines", "marksman", marksman.against_marksman(lines))
        for lines in (1000, 10_000, 100_000) if marksman.PREFIX
    ],
}
