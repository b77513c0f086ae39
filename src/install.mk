# make install, uninstall and dist.

PREFIX  ?= /usr/local
BINDIR  ?= $(PREFIX)/bin
LIBDIR  ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR  ?= $(DATADIR)/man

# Each is "SHELL:PATH", under DATADIR.
COMPLETIONS := bash:bash-completion/completions/driftscope zsh:zsh/site-functions/_driftscope \
               fish:fish/vendor_completions.d/driftscope.fish
MAN_PAGES   := $(wildcard man/*.[135])
EXAMPLES    := $(wildcard presets/* themes/*)
DIST_NAME   := driftscope-$(VERSION)
DIST_FILES  := $(wildcard Makefile *.md LICENSE .ci .clang-format .clang-tidy .gitignore \
               docs include man presets src tests themes)

.PHONY: install uninstall dist

install: all
	install -D -m 755 $(PROGRAM) "$(DESTDIR)$(BINDIR)/driftscope"
	install -D -m 644 include/driftscope.h "$(DESTDIR)$(INCLUDEDIR)/driftscope.h"
	install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 644 $(STATIC_LIBRARY) $(SHARED_LIBRARY) "$(DESTDIR)$(LIBDIR)"
	ln -sf $(notdir $(SHARED_LIBRARY)) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libdriftscope.so"
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	    -e 's|@VERSION@|$(VERSION)|; s|@PACKAGES@|$(LIBRARY_PACKAGES)|' src/driftscope.pc.in | \
	    install -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/driftscope.pc"
	for page in $(notdir $(MAN_PAGES)); do \
	    install -D -m 644 man/$$page "$(DESTDIR)$(MANDIR)/man$${page##*.}/$$page" || exit; done
	for file in $(EXAMPLES); do \
	    install -D -m 644 $$file "$(DESTDIR)$(DATADIR)/driftscope/$$file" || exit; done
	install -m 644 docs/example.c "$(DESTDIR)$(DATADIR)/driftscope"
	for entry in $(COMPLETIONS); do script=$$($(PROGRAM) completions $${entry%%:*}) && \
	    printf '%s\n' "$$script" | \
	    install -D -m 644 /dev/stdin "$(DESTDIR)$(DATADIR)/$${entry#*:}" || exit; done

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/driftscope" "$(DESTDIR)$(INCLUDEDIR)/driftscope.h"
	for file in $(notdir $(STATIC_LIBRARY) $(SHARED_LIBRARY)) $(SONAME) libdriftscope.so \
	    pkgconfig/driftscope.pc; do rm -f "$(DESTDIR)$(LIBDIR)/$$file"; done
	for page in $(notdir $(MAN_PAGES)); do rm -f "$(DESTDIR)$(MANDIR)/man$${page##*.}/$$page"; done
	for entry in $(COMPLETIONS); do rm -f "$(DESTDIR)$(DATADIR)/$${entry#*:}"; done
	for file in $(EXAMPLES) example.c; do rm -f "$(DESTDIR)$(DATADIR)/driftscope/$$file"; done
	for folder in presets themes ""; do \
	    rmdir "$(DESTDIR)$(DATADIR)/driftscope/$$folder" 2>/dev/null || true; done

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(DIST_NAME).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --exclude=__pycache__ --transform 's|^|$(DIST_NAME)/|S' $(DIST_FILES)
