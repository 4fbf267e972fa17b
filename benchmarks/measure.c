// Runs a command, and prints its CPU time in seconds and its peak memory in KiB.
// Linux never reports a peak below that of the process that forked, so this one is small.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: bench_measure MOST-SECONDS COMMAND...\n", stderr);
        return EXIT_FAILURE;
    }
    rlim_t most = strtoul(argv[1], NULL, 10);
    if (setrlimit(RLIMIT_CPU, &(struct rlimit){most, most + 1}) ||
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0})) {
        perror("setrlimit");
        return EXIT_FAILURE;
    }
    pid_t child = fork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execvp(argv[2], argv + 2);
        perror(argv[2]);
        _exit(EXIT_FAILURE);
    }
    int status;
    struct rusage used;
    if (child < 0 || wait4(child, &status, 0, &used) < 0) {
        perror(argv[2]);
        return EXIT_FAILURE;
    }
    if (WIFSIGNALED(status))
        psignal(WTERMSIG(status), NULL);
    printf("%.6f %ld\n", seconds(used.ru_utime) + seconds(used.ru_stime), used.ru_maxrss);
    return status ? EXIT_FAILURE : EXIT_SUCCESS;
}
