"""Which of the dictionary's words suit a game for all ages."""

import codecs

# In ROT13, to spare the reader.
_OBSCENE = """
    abapr abbxl abbxvr alzcub betl betnfz cbapr cbba cbea cbeab cbeal cevpx chanav chffl chor chovp cnrqb cravf cravyr
    crei creil creireg crpxre crqb cunyyhf cunyyvp cvff cvffl cvffre cvzc dhvz enaql encr encvfg fbqbzl fchax fcrez
    fpebghz fpebgn fpebgr frzra fung funt funttre funttrq funttvat fuvg fuvggl fuvggre fuvggrq fuvggvat fuvgr fxnax
    fyhg fyhggl fynt fzrtzn gbffre gheq gjng grfgrf grfgvf grfgvpyr gvgf gvggl gvggvr ihyin intvan intvany jnax jnaxl
    jnaxre juber jvyyl nahf nany nanyyl nefr nefrubyr nff nffubyr obare obax obbo obbovr obeqry obyybpx obyyvk oebgury
    ohttre ohttrel ohyyfuvg onfgneq onyyfl ovgpu ovgpul oybjwbo pbaqbz pbba pbbmr pbpx pbvghf pbvgny penc penccl
    penccre penccrq phag phzf phzzrq pyvg pyvgbeny pyvgbevf qbhpur qbttvat qlxr qnza qnzavg qnzzvg qvpx qvyqb qvyqbr
    rebgvp rebgvpn sevt sevttrq shpx shpxre snaal sneg sryyngr sryyngvb tbanq tbqqnz tbqqnza travgny ubbxre ubeal
    uhffl unaqwbo uneybg vaprfg ynovn zbyrfg zvatr zvys
"""
# The dictionary ranks these as everyday words, but they are obscure, dated, jargon or grim. Model-labelled.
_NOT_REQUIRED = """
    aardvark abortion abysmal akin alas albeit aliases anorak arcane ashcan assort basses baud bigot bigotry billfold
    bitmap blacks bloody bobs bogged bogging bogs bogus brethren byte bytes cant causal caveat centred char choral
    cobbler collate concerto corpse datum debug debugged debugger demise destine dogma dole dons drivel drunken duff
    duly elitist emulator ergo esoteric fascist fatuous fiscal fiver formulae garble genocide glean goody graffito
    guinea hacking hardback hell heroin hided hitherto idiot idiotic inane insofar inter lager leach lest libel lisp
    lorry lust mains mans matrices mnemonic modeled moron murder murderer naked neural obscene onus opus opuses orient
    oriental pedant pedantry pence pend perverse ploy pseudo putt quotient racism racist reread rout scum sigma sine
    situate slave sordid spigot spitted sterling stupid sued suicidal suicide sundry thee therein thereof theses thou
    torture trilogy tripos underlay unduly unset unto vend verbose virgin vomit weds whence whilst whites wive wont
    yeti
"""


def _with_endings(words: str) -> frozenset[str]:
    stems = words.upper().split()
    forms = {stem + ending for stem in stems for ending in ("", "S", "ES", "ED", "ING")}
    forms |= {stem[:-1] + ending for stem in stems if stem[-1] == "E" for ending in ("ED", "ING")}
    return frozenset(forms | {stem[:-1] + "IES" for stem in stems if stem[-1] == "Y"})


OBSCENE = _with_endings(codecs.decode(_OBSCENE, "rot13"))  # no path board has one
NOT_REQUIRED = _with_endings(_NOT_REQUIRED)  # on a path board, only a bonus
# Those that chance must not spell in a word search.
RUDE = tuple(codecs.decode("SHPX FUVG PHAG GJNG FYHG CVFF QVPX PBPX SNT AVTT XVXR FCVP ANMV ENCR", "rot13").split())
