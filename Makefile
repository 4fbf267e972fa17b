# The everyday commands; CMake does the building. Each one first installs what it lacks.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
SHELL = /bin/bash
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,TARGETS,CMAKE-OPTIONS)
build = cmake -S . -B $(1) --log-level=WARNING -DSPRY_WERROR=ON $(3) $(CMAKE_OPTIONS) >/dev/null && \
	cmake --build $(1) -j $(JOBS) --target $(2)
release = $(call build,$(BUILD),$(1),-DCMAKE_BUILD_TYPE=Release)
# $(call test_with,SUFFIX,CMAKE-OPTIONS) tests an instrumented build in a folder of its own.
test_with = $(call build,$(BUILD)-$(1),tests,-DCMAKE_BUILD_TYPE=Debug $(2)) && \
	$(call ctest,$(BUILD)-$(1))
ADDRESS_AND_UNDEFINED = address,undefined
ctest = ctest --test-dir $(1) --output-on-failure --no-tests=error

.PHONY: all demo test test-asan test-tsan test-install test-hosts test-wheel test-sycl lint \
	coverage fuzz bench install package clean
.NOTPARALLEL:

all: setup-build
	@$(call release,all)

demo: setup-demo
	@$(call release,spry example_vulkan)
	@examples/demo.sh $(BUILD)

test: setup-test
	@$(call release,tests)
	@$(call ctest,$(BUILD))

test-asan: SANITIZERS = $(ADDRESS_AND_UNDEFINED)
test-tsan: SANITIZERS = thread
# Of the lit tests, only this one has threads.
test-tsan: export LIT_FILTER = limits/embedding
test-asan test-tsan: test-%: setup-test
	@$(call test_with,$*,-DCMAKE_C_FLAGS_DEBUG='-O1 -g1' -DSPRY_SANITIZE=$(SANITIZERS))

test-install: setup-test setup-package all
	@tests/install/check.sh $(BUILD)

# HOSTS picks some of those in the script, and --release among them optimises.
test-hosts: all
	@scripts/setup.sh $(or $(addprefix host_,$(filter-out --%,$(HOSTS))),hosts)
	@. scripts/env.sh && tests/hosts/check.py --build $(BUILD) --jobs $(JOBS) $(HOSTS)

test-wheel: setup-wheel
	@tests/python/wheel.sh

test-sycl: setup-sycl all
	@tests/sycl/run.sh $(BUILD)

# With FILES, only those are checked, and nothing is built.
lint: setup-lint $(if $(FILES),,all)
	@test -e $(BUILD)/compile_commands.json || cmake -S . -B $(BUILD) >/dev/null
	@scripts/lint.py --build $(BUILD) --jobs $(JOBS) $(FILES)

# Threads and longjmp make some counts of branches negative, which gcovr must pass over.
coverage: setup-coverage
	@test ! -d $(BUILD)-coverage || find $(BUILD)-coverage -name '*.gcda' -delete
	@$(call test_with,coverage,-DSPRY_COVERAGE=ON)
	@gcovr --gcov-ignore-parse-errors --filter src/ --print-summary --txt - \
		--html-details $(BUILD)-coverage/coverage.html $(BUILD)-coverage

# FUZZ holds a fuzzer's name, then libFuzzer's options. Without it, the fuzzers are only built.
fuzz: setup-fuzz all
	@. scripts/env.sh && $(call build,$(BUILD)-fuzz,fuzzers,-DCMAKE_C_COMPILER=clang-22 \
		-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1' -DSPRY_FUZZ=ON \
		-DSPRY_SANITIZE=$(ADDRESS_AND_UNDEFINED) -DCMAKE_PREFIX_PATH=$$SPRY_CACHE/spirv-tools)
	$(if $(FUZZ),@tests/fuzz/run.sh $(BUILD) $(FUZZ))

# BENCH holds the script's arguments, such as one part's name, or --write.
bench: setup-bench
	@$(call release,all cl_on_vulkan $(addprefix bench_,measure kernels in_process mlir_api))
	@. scripts/env.sh && benchmarks/bench.py --build $(BUILD) $(BENCH)

install: all
	@cmake --install $(BUILD) --prefix "$(patsubst ~/%,$(HOME)/%,$(PREFIX))"

package: setup-package all
	@cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/packages

clean:
	rm -rf $(BUILD) $(BUILD)-asan $(BUILD)-tsan $(BUILD)-coverage $(BUILD)-fuzz $(BUILD)-hosts

setup-%:
	@scripts/setup.sh $*
