# `make bench SECTIONS="peers screen"` runs some of the sections of bench.py.

PYTHON ?= python3

.PHONY: bench

bench: $(PROGRAM) $(BUILD)/bench/library $(BUILD)/bench/screen
	@$(PYTHON) tests/bench/bench.py $(BUILD) $(SECTIONS)

$(BUILD)/bench/library: $(BUILD)/obj/tests/bench/library.o $(INTERNAL)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(PROGRAM_LIBS)
