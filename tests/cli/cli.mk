# The test of `make install` builds a program against the libraries, the way they were built.
TEST_FLAGS += -DBUILD_DIR='"$(BUILD)"' -DCOMPILER='"$(CC) $(SANITIZE_FLAGS)"'
