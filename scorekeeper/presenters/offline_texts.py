"""The text of offline play. It is fetched with the offline data, so it adds nothing to the first load."""

from django.utils.translation import gettext as _


def get_offline_texts() -> dict[str, str]:
    return _get_review_texts() | _get_scoreboard_texts() | _get_delivery_texts()


def _get_review_texts() -> dict[str, str]:
    return {
        "melded": _("Melded"),
        "leftInHand": _("Left in hand"),
        "adjustment": _("Adjustment"),
        "wentOut": _("went out"),
        "total": _("Total {total}"),
        "padHelp": _("Tap the melded cards, or swipe along a meld. Then tap Hand for the rest."),
        "valueAskedLater": _("What it counts is asked at the end."),
        "cardQuestion": _("Where did {name} play the {card}?"),
        "otherCardQuestion": _("Where did {name} play their other {card}?"),
        "choicePoints": _("Points: {points}"),
        "sameForAll": _("The same for {cards}"),
        "severalOut": _("Only one player can go out. Whose entry is wrong?"),
        "changeAnswer": _("Change an answer"),
        "doubtfulPoints": _("Is {points} right for {name}?"),
        "doubtfulSum": _("The scores add up to {points}. Is that right?"),
        "aboveLimit": _("This pack can't give more than {limit} in one round."),
        "belowLimit": _("This pack can't give less than {limit} in one round."),
        "tooFewCards": _("{name} shows only {count} of the {dealt} cards dealt"),
        "forgottenCard": _("Was a card forgotten?"),
        "acceptWarning": _("That's right"),
        "meldsUnchecked": _("Provisional. The melds are checked when the signal is back."),
        "photoWaits": _("The photo is read if the signal comes back on this screen. Or tap the cards in."),
        "pendingRules": _("Still to be applied: {rules}."),
        "unscoredNames": _("Not counted yet, because their cards were typed: {names}."),
    }


def _get_scoreboard_texts() -> dict[str, str]:
    return {
        "standings": _("Standings"),
        "rounds": _("Rounds"),
        "provisional": _("provisional"),
        "provisionalNote": _(
            "Provisional totals. The rounds are kept on this phone until the server has them."
        ),
        "memoryNote": _("Provisional totals. Keep this page open until the server has the rounds."),
        "uncountedNote": _("A round marked ? isn't counted yet, because another phone may have saved it."),
        "tapToEdit": _("Tap a round to see or edit it."),
        "toGo": _("{points} to go"),
        "ahead": _("{points} ahead"),
        "behind": _("{points} behind"),
        "leftGame": _("left the game"),
        "winner": _("winner"),
        "provisionalWin": _("Provisional win for {names}!"),
        "confirmedWin": _("{names} won"),
        "winNote": _("It is final once the server has checked every round."),
        "tie": _("A tie! Play on until one leads alone."),
        "rematch": _("Rematch"),
        "rematchStarted": _("Rematch started."),
        "endGame": _("End the game and start a rematch"),
        "endQuestion": _("End this game at these totals?"),
        "roundSaved": _("Round {number} saved."),
        "roundEdited": _("Round {number} edited."),
        "undo": _("Undo"),
        "earlierGame": _("Earlier game"),
        "editRound": _("Edit round"),
        "deleteRound": _("Delete round"),
        "deleteQuestion": _("Delete round {number}? This can't be undone."),
        "close": _("Close"),
        "pageCopyNote": _("A copy kept on this phone."),
    }


def _get_delivery_texts() -> dict[str, str]:
    return {
        "needsReview": _("Round {number} needs a look"),
        "openReview": _("Check round {number}"),
        "laterRoundsWait": _("The later rounds are kept, and go in after it."),
        "conflictTitle": _("Round {number} was also entered on another phone"),
        "conflictHelp": _("Keep the right one, or both if they are two different rounds."),
        "editConflictHelp": _("Which is right? They are never added together."),
        "editedRoundDeleted": _("That round is no longer on the sheet."),
        "players": _("Players"),
        "openConflictHelp": _("It isn't saved there yet. If it is another round, save it there first."),
        "serverVersion": _("The other phone"),
        "clientVersion": _("This phone"),
        "keepServerVersion": _("Keep theirs"),
        "keepClientVersion": _("Keep mine"),
        "keepBoth": _("They are different rounds: keep both"),
        "mergeVersions": _("It's the same round: choose for each player"),
        "endedEarlier": _("The game ended earlier, after round {number}"),
        "endedEarlierHelp": _("This phone has later rounds. They are kept until you decide."),
        "moveToNewGame": _("Count them as a new game"),
        "moveToRematch": _("Count them as the start of the rematch"),
        "discardRounds": _("Discard them"),
        "discardQuestion": _("Discard these entries? This can't be undone."),
        "notEnded": _("The game hasn't ended"),
        "notEndedHelp": _("This phone has started a rematch. Its rounds are kept until you decide."),
        "endAndContinue": _("End it here, and keep the rematch"),
        "continueGame": _("Play on, and count those rounds in this game"),
        "absentTitle": _("Not in this game any more: {names}"),
        "absentHelp": _("This phone has a score for them. To count it, bring them back in Players."),
        "omitAbsent": _("Save the round without them"),
        "refusedTitle": _("A round on this phone couldn't be saved"),
        "changedTitle": _("The server's check changed the totals"),
        "changedScore": _("Round {number}: {name} scored {score}, not {provisional}."),
        "countedScore": _("Round {number}: {name} scored {score}."),
        "dismiss": _("Got it"),
    }
