# cairo already depends on fontconfig; figures ask it which font has a character.
PROGRAM_LIBS += $(shell pkg-config --libs fontconfig)
