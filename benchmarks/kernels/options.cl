// Transcendental functions: Black-Scholes prices of a call, over many expiry dates.
static float normal_cdf(float x) { return 0.5f * erfc(-x * M_SQRT1_2_F); }

kernel void options(global float *out, global const float *in) {
    size_t id = get_global_id(0);
    float spot = 80 + 40 * in[id], rate = 0.02f, volatility = 0.3f, sum = 0;
    for (int month = 1; month <= 120; month++) {
        float years = month / 12.0f, strike = 90 + 20 * in[month];
        float spread = volatility * sqrt(years);
        float d = (log(spot / strike) + rate * years) / spread + spread / 2;
        sum += spot * normal_cdf(d) - strike * exp(-rate * years) * normal_cdf(d - spread);
    }
    out[id] = sum;
}
