# `make` builds and runs each test. A folder holds one function, with the inputs
# on which it agreed with the others of its group, and the outputs that they gave.
CFLAGS = -w -O0 -fno-builtin -ffp-contract=off -fgnu89-inline -ffunction-sections -fdata-sections
LDLIBS = -Wl,--gc-sections,--allow-multiple-definition -lm
TESTS = $(wildcard group*/*)

.PHONY: all $(TESTS)
all: $(TESTS)

$(TESTS):
	$(CC) $(CFLAGS) -I. -o $@/test $@/test.c $(wildcard $@/helper*.c) check.c $(LDLIBS)
	$@/test
