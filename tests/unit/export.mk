# Exported SVG is read back with expat, which comes with cairo's fontconfig.
TEST_PACKAGES += expat
