"""Word lists in other languages than English, by the code that --lang takes."""

_WORDS = {
    "es": "año, niño, piña, sueño, montaña, araña, caña, león, árbol, azúcar, pingüino, jardín, música, corazón, perro,"
    " gato, casa, playa, queso, nube, fuego, ventana, caballo, naranja, otoño, pájaro, río, lluvia",
    "pt": "maçã, coração, avião, irmão, café, você, limões, açúcar, pássaro, avó, água, lâmpada, país, praia, gato,"
    " livro, janela, chuva, queijo, escola, cidade, floresta, estrela, peixe, cabeça, ônibus, leão, verde",
    "fr": "école, forêt, château, garçon, cœur, hôtel, rivière, île, noël, étoile, fenêtre, goût, élève, maïs, chien,"
    " lune, soleil, maison, fromage, jardin, oiseau, plage, livre, pomme, nuage, voiture, été, théâtre",
    "de": "bär, löwe, käse, straße, tür, vögel, mädchen, brücke, fußball, äpfel, größe, frühling, könig, schlüssel,"
    " hund, katze, schule, garten, wolke, fenster, sonne, wasser, blume, pferd, zug, winter, küche, apfel",
    "it": "città, caffè, perché, virtù, lunedì, però, papà, libertà, più, così, gatto, cane, sole, mare, finestra,"
    " scuola, albero, formaggio, pioggia, stella, cavallo, libro, fiore, strada, nuvola, pizza, zucchero, acqua",
    "nl": "café, ideeën, ruïne, zeeën, poëzie, reünie, crème, naïef, hond, kat, fiets, molen, kaas, tulp, water,"
    " school, straat, vogel, appel, regen, winter, paard, bloem, venster, strand, wolk, ijs, zomer",
    "pl": "żaba, łódź, słońce, książka, gęś, miłość, źródło, jabłko, wąż, pięć, góra, śnieg, koń, ręka, kot, pies,"
    " dom, woda, las, okno, ryba, chleb, morze, kwiat, ptak, mleko, zima, rzeka",
    "tr": "ÇİÇEK, GÜNEŞ, AĞAÇ, KÖPEK, KUŞ, DENİZ, KİTAP, YAĞMUR, ÜZÜM, GÖL, ŞEKER, DAĞ, ÇOCUK, KEDİ, ELMA, OKUL,"
    " BALIK, KAPI, YILDIZ, BULUT, ORMAN, ARABA, KALEM, MASA, EKMEK, TAVŞAN, KÖPRÜ, SÜT",
    "sv": "båt, äpple, sjö, björn, fågel, träd, måne, snö, räv, häst, grön, blå, kärlek, fönster, hund, katt, skog,"
    " sol, vatten, blomma, skola, vinter, fisk, bok, moln, strand, ost, regn",
    "da": "æble, brød, båd, søster, træ, måne, bjørn, blå, grøn, kærlighed, ræv, høne, år, smør, hund, kat, skov,"
    " sol, vand, blomst, skole, vinter, fisk, bog, strand, ost, regn, hest",
    "ru": "кошка, собака, лошадь, мышь, ёжик, чайник, заяц, щука, жираф, попугай, объём, эхо, юбка, яблоко, школа,"
    " солнце, река, дерево, берёза, цветок, облако, окно, зима, рыба, хлеб, музыка, город, медведь",
    "el": "ΘΑΛΑΣΣΑ, ΗΛΙΟΣ, ΨΩΜΙ, ΝΕΡΟ, ΒΟΥΝΟ, ΓΑΤΑ, ΣΚΥΛΟΣ, ΔΕΝΤΡΟ, ΦΕΓΓΑΡΙ, ΒΙΒΛΙΟ, ΣΧΟΛΕΙΟ, ΖΑΧΑΡΗ, ΞΥΛΟ, ΜΗΛΟ,"
    " ΠΟΤΑΜΙ, ΑΣΤΕΡΙ, ΚΗΠΟΣ, ΒΡΟΧΗ, ΧΙΟΝΙ, ΤΥΡΙ, ΑΛΟΓΟ, ΣΠΙΤΙ, ΦΩΤΙΑ, ΔΡΟΜΟΣ, ΠΟΥΛΙ, ΨΥΧΗ, ΩΡΑ, ΚΑΡΔΙΑ",
}
WORDS = {code: words.split(", ") for code, words in _WORDS.items()}
