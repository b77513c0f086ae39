# The static and the shared library. Both export only what driftscope.h declares.

OBJCOPY ?= objcopy
SONAME  := libdriftscope.so.$(firstword $(subst ., ,$(VERSION)))
STATIC_LIBRARY := $(BUILD)/libdriftscope.a
SHARED_LIBRARY := $(BUILD)/libdriftscope.so.$(VERSION)

all: $(STATIC_LIBRARY) $(SHARED_LIBRARY)

# Joined into one object first, so that the hidden names can become local ones.
$(STATIC_LIBRARY): $(LIBRARY_OBJECTS)
	$(LD) -r -o $(BUILD)/obj/driftscope.o $^
	$(OBJCOPY) --localize-hidden $(BUILD)/obj/driftscope.o
	@rm -f $@
	$(AR) qcs $@ $(BUILD)/obj/driftscope.o

$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME),--exclude-libs,ALL -o $@ $^ $(LAPACK_LIBS) $(LIBRARY_LIBS)
	ln -sf $(@F) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $(BUILD)/libdriftscope.so
