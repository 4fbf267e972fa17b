// What SYCL programs commonly use, each compared with the same computation on the host.
#include <sycl/ext/intel/experimental/cache_control_properties.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/ext/oneapi/experimental/prefetch.hpp>
#include <sycl/sycl.hpp>

#include <cassert>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstring>

namespace ext = sycl::ext::oneapi::experimental;
namespace intel = sycl::ext::intel::experimental;
using sycl::ext::oneapi::bfloat16;

constexpr int COUNT = 256, GROUP = 32;
static int failures;

// Element i must be within a relative `tolerance` of expected(i).
template <typename T, typename F>
static void check(const char *name, const T *values, int count, F expected, double tolerance = 0) {
    for (int i = 0; i < count; i++) {
        std::complex<double> got(values[i]), wanted(expected(i));
        if (std::abs(got - wanted) <= tolerance * std::abs(wanted))
            continue;
        std::printf("FAIL %s[%d]: (%g, %g), not (%g, %g)\n", name, i, got.real(), got.imag(),
                    wanted.real(), wanted.imag());
        failures++;
        return;
    }
    std::printf("ok   %s\n", name);
}

// Runs `body` for each index, on the device and on the host.
template <typename F>
static void compare(sycl::queue &q, const char *name, double tolerance, F body) {
    auto *out = sycl::malloc_shared<decltype(body(0))>(COUNT, q);
    q.parallel_for(COUNT, [=](sycl::id<1> i) { out[i] = body(int(i)); }).wait();
    check(name, out, COUNT, body, tolerance);
    sycl::free(out, q);
}

ext::device_global<int[4]> table;
static ext::device_global<int, decltype(ext::properties(ext::device_image_scope))> tally;

static void device_globals(sycl::queue &q, int *out) {
    const int rows[4] = {10, 20, 30, 40}, start = 5;
    q.copy(rows, table).wait();
    q.copy(&start, tally).wait();
    q.single_task([] {
         for (int i = 0; i < 4; i++)
             table[i] = tally += table[i];
     }).wait();
    q.memcpy(out, table).wait();
    q.memcpy(out + 4, tally).wait();
    check("device_global", out, 5, [](int i) { return std::array{15, 35, 65, 105, 105}[i]; });
}

static void reductions(sycl::queue &q, int *out) {
    float *most = sycl::malloc_shared<float>(1, q);
    *most = *out = 0;
    q.parallel_for(sycl::nd_range<1>(COUNT, GROUP), sycl::reduction(out, sycl::plus<>()),
                   sycl::reduction(most, sycl::maximum<>()),
                   [=](sycl::nd_item<1> item, auto &sum, auto &maximum) {
                       int i = item.get_global_id(0);
                       sum += i;
                       maximum.combine(i * 37 % COUNT * 0.5F);
                   })
        .wait();
    check("reduction by sum", out, 1, [](int) { return COUNT * (COUNT - 1) / 2; });
    check("reduction by maximum", most, 1, [](int) { return (COUNT - 1) * 0.5; });
    sycl::free(most, q);
}

static void numbers(sycl::queue &q) {
    compare(q, "bfloat16", 0, [](int i) {
        bfloat16 a = 1.37F * i, b = 0.1F;
        return float(a * b + bfloat16(3));
    });
    compare(q, "half", 2e-3,
            [](int i) { return float(sycl::sqrt(sycl::half(i) * sycl::half(3))); });
    compare(q, "complex<float>", 1e-3, [](int i) {
        std::complex<float> z(i * 0.01F + 1, 0.5F);
        return std::exp(z) * z / (z + 2.0F) + std::abs(z);
    });
    compare(q, "complex<double>", 1e-10, [](int i) {
        std::complex<double> z(i * 0.01 + 1, -0.5);
        return std::sqrt(z) * std::log(z) + std::pow(z, z);
    });
    compare(q, "cmath", 1e-3, [](int i) {
        int exponent;
        float x = i * 0.02F + 0.5F, fraction = std::frexp(x, &exponent);
        return std::exp(x) / std::hypot(x, 2.0F) + std::erf(x) + fraction + sycl::rsqrt(x) +
               exponent;
    });
    compare(q, "vec and marray", 0, [](int i) {
        sycl::int4 v =
            (sycl::float4(i, 1.5F, -2.5F, 7) * 1.5F).convert<int, sycl::rounding_mode::rtn>();
        sycl::int4 w = v.swizzle<3, 2, 1, 0>();
        sycl::marray<int, 3> m = sycl::clamp(sycl::marray<int, 3>(w[3], w[1], i), -3, 99);
        return m[0] + 100 * m[1] + sycl::popcount(m[2]) + sycl::clz(i);
    });
    compare(q, "memcpy and assert", 0, [](int i) {
        char from[24] = "the quick brown fox ran", to[24] = {};
        assert(i >= 0);
        std::memcpy(to, from + i % 8, i % 16 + 1);
        return to[i % 5] + to[9];
    });
}

static void groups(sycl::queue &q, int *out) {
    q.submit([&](sycl::handler &h) {
         sycl::local_accessor<int> shared(GROUP, h);
         h.parallel_for(sycl::nd_range<1>(COUNT, GROUP), [=](sycl::nd_item<1> item) {
             int i = item.get_global_id(0), place = item.get_local_id(0);
             shared[place] = i;
             sycl::group_barrier(item.get_group());
             out[i] = shared[GROUP - 1 - place] +
                      1000 * sycl::inclusive_scan_over_group(item.get_group(), 2, sycl::plus<>());
         });
     }).wait();
    check("local memory and scan", out, COUNT,
          [](int i) { return (i ^ (GROUP - 1)) + 2000 * (i % GROUP + 1); });

    q.parallel_for(sycl::nd_range<1>(COUNT, GROUP),
                   [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
                       sycl::sub_group lanes = item.get_sub_group();
                       int i = item.get_global_id(0);
                       out[i] = sycl::permute_group_by_xor(lanes, i, 1) +
                                int(sycl::select_from_group(lanes, sycl::half(i), 3)) +
                                int(sycl::select_from_group(lanes, bfloat16(i), 2)) +
                                sycl::reduce_over_group(lanes, i % 8, sycl::plus<>());
                   })
        .wait();
    check("sub-groups", out, COUNT, [](int i) { return (i ^ 1) + 2 * (i & ~7) + 5 + 28; });

    q.submit([&](sycl::handler &h) {
         h.parallel_for_work_group(sycl::range(COUNT / GROUP), sycl::range(GROUP),
                                   [=](sycl::group<1> group) {
                                       int base = group.get_group_id(0) * 1000;
                                       group.parallel_for_work_item([&](sycl::h_item<1> item) {
                                           out[item.get_global_id(0)] = base + item.get_local_id(0);
                                       });
                                   });
     }).wait();
    check("hierarchical kernel", out, COUNT, [](int i) { return i / GROUP * 1000 + i % GROUP; });
}

template <typename T>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;

static void buffers_and_atomics(sycl::queue &q) {
    int counts[2][4] = {};
    float total = 0;
    {
        sycl::buffer<int, 2> count_buffer(counts[0], sycl::range(2, 4));
        sycl::buffer<float> total_buffer(&total, 1);
        q.submit([&](sycl::handler &h) {
            sycl::accessor bins(count_buffer, h);
            sycl::accessor sum(total_buffer, h);
            h.parallel_for(sycl::range(COUNT, 2), [=](sycl::item<2> item) {
                Atomic<int>(bins[item[1]][item[0] % 4]) += item[1] + 1;
                Atomic<float>(sum[0]) += 0.25F;
            });
        });
    }
    check("atomics on integers", counts[1], 4, [](int) { return COUNT / 2; });
    check("atomics on floats", &total, 1, [](int) { return COUNT / 2; });
}

struct Line {
    int slope;
    float offset;
};
constexpr sycl::specialization_id<Line> line(Line{1, 0});

static void specialization(sycl::queue &q, int *out) {
    q.submit([&](sycl::handler &h) {
         h.set_specialization_constant<line>({3, 7});
         h.parallel_for(COUNT, [=](sycl::item<1> i, sycl::kernel_handler constants) {
             Line chosen = constants.get_specialization_constant<line>();
             out[i] = chosen.slope * int(i) + chosen.offset;
         });
     }).wait();
    check("specialisation constants", out, COUNT, [](int i) { return 3 * i + 7; });
}

static void hints(sycl::queue &q, int *out) {
    using Streaming = intel::cache_control<intel::cache_mode::streaming, intel::cache_level::L1>;
    q.parallel_for(COUNT, [=](sycl::id<1> i) {
         out[i] = int(i);
         ext::prefetch(out + i, ext::properties{ext::prefetch_hint_L2});
         ext::annotated_ptr hinted(out, ext::properties{intel::read_hint<Streaming>});
         out[i] = 2 * hinted[i];
     }).wait();
    check("prefetch and cache controls", out, COUNT, [](int i) { return 2 * i; });
}

int main() {
    sycl::queue q(sycl::cpu_selector_v);
    int *out = sycl::malloc_shared<int>(COUNT, q);
    device_globals(q, out);
    reductions(q, out);
    numbers(q);
    groups(q, out);
    buffers_and_atomics(q);
    specialization(q, out);
    hints(q, out);
    sycl::free(out, q);
    return failures != 0;
}
