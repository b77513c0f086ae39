# cairo already depends on fontconfig; figures ask it which font has a character.
PROGRAM_LIBS += $(shell pkg-config --libs fontconfig)

$(BUILD)/obj/src/export/page.o: SOURCE_FLAGS += $(if $(SANITIZE),-DSANITIZED)
