"""What games write on their buttons, counters and dialogs, in the languages that wordbot reads."""

from bot.puzzle.letters import letters_of


def folded(text: str) -> str:
    """Return the text's letters in the form in which they are compared. Many fonts draw I and l alike."""
    return "".join(filter(str.isalpha, letters_of(text.replace("0", "O").replace("1", "I")))).replace("L", "I")


def _terms(*lines: str) -> frozenset[str]:
    return frozenset(folded(term) for line in lines for term in line.split(","))


# The whole label of a button that submits a word, alone or with one of WORDS.
SUBMIT = _terms(
    "submit, enter, check",
    "enviar, comprobar, verificar, validar, conferir, valider, vérifier, soumettre, envoyer",
    "prüfen, überprüfen, absenden, eingeben, invia, verifica, controlla, controleer, verstuur, invoeren",
    "sprawdź, zatwierdź, gönder",
)
PROMPTS = _terms("enter, eingeben, invoeren")  # with one of WORDS, these ask for typing
WORDS = _terms(
    "word, words, palabra, palabras, palavra, palavras, mot, mots, Wort, Wörter, Wörtern",
    "parola, parole, woord, woorden, слово, слова, слов",
)
PICK = _terms("choose, pick, select, elige, escolha, selecione, choisissez, wähle, scegli, kies")

# Words beside a number, which tell what it counts.
_FOUND = _terms("found, bonus, encontradas, encontrados, trouvés, gefunden, gefundene, trovate, gevonden, znalezione")
FOUND = WORDS | _FOUND
SO_FAR = _FOUND | _terms("your, my, history, guessed, played, submitted")  # in the heading of the words found so far
# In an instruction.
FIND = _terms("find, encuentra, busca, encontre, trouve, trouvez, finde, trova, zoek, znajdź, найди, найдите")
REMAINING = _terms(
    "left, remaining, restantes, restam, quedan, faltan, faltam, restants, übrig, verbleibend, rimanenti, rimaste"
)
SCORE = _terms(
    "score, point, points, pts, puntos, puntuación, puntaje, pontos, pontuação, Punkte, punti, punteggio, punten"
)
LIVES = _terms("life, lives, hearts, vidas, vies, Leben, vite, levens, życia, liv")
MISTAKES = _terms(
    "mistakes, errors, misses, wrong, incorrect, strikes, errores, fallos, erros, erreurs, Fehler, errori, fouten"
)
TRIES = _terms(
    "moves, tries, attempts, guesses, intentos, movimientos, tentativas, essais, coups, Versuche, Züge, mosse"
)
TIME = _terms("time, timer, s, sec, secs, seconds, tiempo, tempo, temps, Zeit, tijd")
NOT_PROGRESS = _terms(
    "m, min, mins, minutes, clicks, hint, hints, level, round, page, pista, pistas, dica, dicas, nivel, indices",
    "niveau, livello, best, high, record, streak, letter, letters, length, selected, letras, lettres, Buchstaben",
)
OUT_OF = ("of", "out of", "de", "sur", "von", "di", "su", "van")  # as in "3 of 8"

# Words that show a page to be a word game.
GAME_NAMES = _terms(
    "boggle, wordhunt, wordament, ruzzle, scramble, squaredle, squares, tanglet, wordsearch, strands, wordscapes, bee"
)

REFUSED = _terms(  # in a dialog that answers a word
    "invalid, not a word, not a valid, not valid, not in word list, not in the dictionary, too short",
    "not in dictionary, inválida, no válida, não é válida, invalide, ungültig, non valida, ongeldig",
)

# Phrases in what a game says at its end.
PRAISE = _terms(  # Some games give these for each word, or for a part of the puzzle.
    "congrats, congratulations, well done, parabéns, felicidades, felicitaciones, enhorabuena, félicitations, bravo",
    "Glückwunsch, complimenti, congratulazioni, gefeliciteerd, gratulacje, tebrikler, grattis, tillykke, gratulerer",
    "complete, completed, solved, completado, resuelto, concluído, terminé, completato, voltooid",
    "onnittelut, onneksi olkoon, til hamingju, поздравляем, поздравляю, вітаємо, вітаю, συγχαρητήρια",
)
WON = _terms(
    "you won, you win, you have won, you've won, you did it, victory, you completed, you solved",
    "puzzle solved, level cleared",
    "puzzle complete, puzzle completed, level complete, level completed, board complete, level clear, stage clear",
    "você venceu, você ganhou, vitória, ganaste, has ganado, has completado, victoria",
    "nivel completado, avez gagné, tu as gagné, victoire",
    "gewonnen, geschafft, gelöst, hai vinto, vittoria",
    "wygrałeś, wygrałaś, wygrana, zwycięstwo, kazandın, kazandınız, du vann, du vandt, du vant, voitit, þú vannst",
    "победа, вы выиграли, вы победили, уровень пройден",
    "перемога, ви виграли, ви перемогли, κέρδισες, κερδίσατε, νίκη",
)
# A line with one of each says that the game is won, as "All the words have been found" does.
ALL = _terms("all, every, todas, todos, tous, toutes, alle, tutte, wszystkie, все, всі, усі")
WAS_FOUND = (_FOUND - _terms("bonus")) | _terms(
    "encontrou, encontraste, encontrado, trouvé, trovato, znalazłeś, найдены, нашли, знайдено, знайшли"
)
NEGATIONS = _terms("not, haven't, didn't, no, não, pas, nicht, non, niet, nie, не")
LOST = _terms(
    "you lost, you lose, you have lost, you failed, no lives left, out of lives, better luck, defeat",
    "você perdeu, perdiste, has perdido, derrota, avez perdu, tu as perdu, verloren, hai perso",
    "przegrałeś, przegrałaś, przegrana, kaybettin, kaybettiniz, du förlorade, du tabte, du tapte, hävisit, þú tapaðir",
    "вы проиграли, поражение, ви програли, поразка, έχασες, χάσατε",
)
OVER = _terms(
    "game over, time's up, time is up, time up, out of time, results, final score, round over",
    "tempo esgotado, fim de jogo, tiempo agotado, se acabó, fin del juego, temps écoulé, partie terminée",
    "abgelaufen, Spiel vorbei, tempo scaduto, fine partita, tijd is om, spel voorbij, koniec gry, koniec czasu",
    "oyun bitti, süre doldu, tiden är ute, tiden er gået, tiden er ute, aika loppui, peli ohi, leik lokið",
    "игра окончена, время вышло, гру закінчено, час вийшов, τέλος παιχνιδιού, τέλος χρόνου",
)
# These introduce a rule, not a result.
CONDITIONS = _terms("if, when, once, until, cuando, quando, quand, wenn, если, якщо")
ARTICLES = _terms("a, an, un, una, um, uma, une, ein, eine, einen, een")  # "You won a phone" is not about the game
ADVERT = _terms("advertisement, sponsored, prize, gift, voucher, publicidad, publicité, Werbung, premio, реклама")
