#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

void check_that(int holds, const char *what) {
	if (holds) return;
	fprintf(stderr, "expected %s\n", what);
	_exit(1);
}

// The extra word is for functions that read strings a word at a time.
void *check_copy(const void *from, unsigned long size) { return memcpy(calloc(1, size + 8), from, size); }

int check_case(const char *name, void (*run)(void), const char *printed, unsigned long size) {
	int status = 1;
	fflush(0);
	if (fork() == 0) {
		char *got = malloc(size + 1);
		dup2(fileno(tmpfile()), 1);
		run();
		fflush(stdout);
		check_that(pread(1, got, size + 1, 0) == (long)size && !memcmp(got, printed, size), "other printed text");
		_exit(0);
	}
	wait(&status);
	printf("%s %s\n", status ? "FAIL" : "ok  ", name);
	return status != 0;
}
