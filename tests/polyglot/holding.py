"""Stopping a match where the bot in seat 0 has moved, and has yet to move again.

Left to itself a bot may be done before a test looks: a hero can fall before the other is asked.
"""

from deckfold_client import random_answer


def hold_second_move(server):
    """Seat 0's second move waits until the server stops, and then fails. A restart ends this."""
    tasks, submit, prompts = server.referee.tasks, server.referee.submit, set()

    async def holding(match_id, player, request, text=None):
        if request.seat == 0 and request.prompt:
            prompts.add(request.prompt)
            if len(prompts) > 1:
                await tasks.stopping.wait()
                tasks.check_running()
        return await submit(match_id, player, request, text)

    server.referee.submit = holding


def play_until_held(rival):
    commands = 0
    for update in rival:
        if update.prompt:
            answer = random_answer(update)
            rival.answer(answer.option, answer.picks)
        commands += update.actor == 0
        if commands == 3 and 0 in update.waiting:  # A join, a reveal and a move.
            return
    raise AssertionError("The match ended before the bot's second move.")
