"""The words of each category."""

_LISTS = {
    "animals": """
        alpaca antelope badger beaver bison buffalo camel cheetah chipmunk cobra coyote crocodile dolphin donkey
        eagle elephant falcon ferret flamingo gazelle gecko giraffe gorilla hamster hedgehog heron hyena iguana
        jaguar kangaroo koala lemur leopard lizard lobster meerkat monkey moose octopus ostrich otter panda panther
        parrot peacock pelican penguin rabbit raccoon reindeer salmon shark sloth squirrel tiger toucan turtle
        walrus weasel whale wombat zebra""",
    "countries": """
        argentina australia austria belgium bolivia brazil canada chile china colombia croatia cuba denmark ecuador
        egypt estonia ethiopia fiji finland france germany ghana greece hungary iceland india ireland italy jamaica
        japan jordan kenya latvia malaysia malta mexico mongolia morocco nepal nigeria norway pakistan panama peru
        poland portugal romania senegal spain sweden tanzania thailand tunisia uganda ukraine uruguay vietnam
        zambia""",
    "sports": """
        archery athlete badminton baseball biathlon bowling boxing canoe climbing coach cricket curling cycling
        darts discus diving fencing football goalie golf handball helmet hockey hurdles javelin judo karate
        lacrosse marathon medal netball paddle penalty polo racket referee relay rowing rugby sailing skating
        skiing slalom snooker soccer sprint squash stadium surfing swimming tennis trophy umpire wrestling""",
    "food": """
        almond apple apricot avocado bagel banana biscuit bread broccoli burrito butter cabbage carrot celery cheese
        cherry chickpea chocolate cinnamon coconut cookie curry dumpling falafel garlic ginger grape honey hummus
        lemon lentil lettuce mango melon muffin mushroom noodle olive onion orange pancake pasta peach pepper pizza
        potato pretzel pumpkin risotto salad spinach sushi tomato waffle walnut yogurt""",
    "science": """
        acid atom bacteria battery beaker carbon catalyst circuit comet crystal density eclipse electron element
        energy enzyme fossil friction fusion galaxy genome gravity helium hydrogen inertia isotope laser magnet
        matter molecule nebula neuron neutron nucleus orbit oxygen particle photon planet plasma polymer prism
        protein proton quantum quark reaction spectrum telescope theory vaccine vacuum velocity voltage""",
    "nature": """
        acorn aurora autumn bamboo beach blossom boulder breeze cactus canyon cavern cliff cloud coral creek desert
        dune fern fjord forest frost geyser glacier harvest horizon island jungle lagoon lightning maple marsh
        meadow monsoon moss mountain oasis ocean orchid pebble prairie rainbow reef river savanna stream summit
        sunrise swamp thunder tundra valley volcano waterfall willow""",
}

WORDS = {category: tuple(words.upper().split()) for category, words in _LISTS.items()}
WORDS["mix"] = tuple(word for words in WORDS.values() for word in words)

CATEGORIES = {category: category.title() for category in _LISTS} | {"mix": "Random Mix"}
