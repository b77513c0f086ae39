# Display widths that do not depend on the locale. libunistring has no pkg-config file.
PROGRAM_LIBS += -lunistring
