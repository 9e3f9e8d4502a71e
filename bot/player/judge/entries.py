"""Evidence from the word list: a word's entry was struck, restyled or removed after the word was played."""

from bot.player.judge.record import Record, Testimony


def list_entries(record: Record) -> Testimony:
    """Accept the words whose entries changed. Reject the others only if the list has changed for some word.

    Where all the words are selected together, the game gives no answer to a single word, and so refuses none.
    """
    first_move = {move.word: index for index, move in reversed(list(enumerate(record.moves)))}
    last_move = {move.word: index for index, move in enumerate(record.moves)}
    for move in record.moves:
        if move.method.gesture == "pick":  # Our own tap restyles the entry.
            first_move.pop(move.word, None)
    unjudged = {word for word, index in last_move.items() if record.moves[index].method.is_judged_at_the_end}
    altered_before, altered_after, unaltered = dict[str, bool](), dict[str, bool](), set[str]()
    for snapshot in record.snapshots:
        for word in snapshot.entries.keys() & first_move.keys():
            is_altered = snapshot.entries[word]
            (altered_after if snapshot.moves > first_move[word] else altered_before)[word] = is_altered
            if snapshot.moves > last_move[word] and not is_altered and not record.is_premature(snapshot):
                unaltered.add(word)
    accepted = {word for word, is_altered in altered_after.items() if is_altered and not altered_before.get(word)}
    return Testimony(frozenset(accepted), frozenset(unaltered - accepted - unjudged if accepted else ()))
