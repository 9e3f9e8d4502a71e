// `window.wordbotGame`: lets a test ask the page what really happened. The bot itself sees only pixels.

export function exposeGame(round, deal) {
  let offGridPresses = 0;
  addEventListener("pointerdown", (event) => (offGridPresses += !round.board.tiles.contains(event.target)), true);

  const texts = (words) => words?.map((word) => word.text) ?? [];
  const facts = {
    ready: () => round.game !== null,
    seed: () => Number(round.order?.seed),
    grid: () => round.game?.grid ?? [],
    words: () => texts(round.game?.words),
    found: () => texts(round.game?.found),
    bonus: () => texts(round.game?.bonusFound),
    won: () => round.game?.won ?? false,
    wrong: () => round.game?.wrong ?? 0,
    offGridPresses: () => offGridPresses,
  };
  window.wordbotGame = { deal };
  for (const [name, get] of Object.entries(facts)) {
    Object.defineProperty(window.wordbotGame, name, { get, enumerable: true });
  }
}
