// SPDX-License-Identifier: Apache-2.0
#include "survey/draw.hpp"

#include <numeric>
#include <random>

namespace perf {
namespace {

using cv::Size;

Size drawSize(Draw& draw)
{
    switch (draw.weighted({50, 20, 10, 20})) {
    case 0:
        return draw.oneOf<Size>({{640, 480},
                                 {752, 480},
                                 {1241, 376},
                                 {1280, 720},
                                 {1280, 1024},
                                 {1920, 1080},
                                 {1920, 1080},
                                 {1920, 1200},
                                 {2448, 2048},
                                 {2560, 1440},
                                 {3840, 2160},
                                 {4096, 3000}});
    case 1:
        return draw.oneOf<Size>(
            {{500, 375}, {1024, 683}, {2048, 1536}, {3024, 4032}, {4000, 3000}, {6000, 4000}});
    case 2:
        if (draw.chance(0.6))
            return {draw.oneOf({2048, 4096, 8192, 16384}), cvRound(draw.scaleBetween(16, 2048))};
        return {cvRound(draw.scaleBetween(32, 1024)), draw.between(8'000, 40'000)};
    default:
        if (draw.chance(0.4))
            return draw.oneOf<Size>({{112, 112}, {128, 256}, {224, 224}, {512, 512}, {640, 640}});
        return {draw.between(48, 800), draw.between(48, 800)};
    }
}

} // namespace

Draw::Draw(uint64_t state) : random_(state)
{
    size_ = drawSize(*this);
}

size_t Draw::weighted(const std::vector<double>& weights)
{
    double left = between(0.0, std::accumulate(weights.begin(), weights.end(), 0.0));
    size_t index = 0;
    for (; index + 1 < weights.size() && left >= weights[index]; ++index)
        left -= weights[index];
    return index;
}

int Draw::type(const std::vector<int>& depths, const std::vector<int>& channels)
{
    const auto among = [&](const std::vector<int>& allowed, const std::map<int, double>& shares) {
        std::vector<double> weights(allowed.size());
        std::transform(allowed.begin(), allowed.end(), weights.begin(),
                       [&](int value) { return shares.at(value); });
        return allowed[weighted(weights)];
    };
    const int depth =
        among(depths, {{CV_8U, 55}, {CV_16U, 12}, {CV_16S, 5}, {CV_16F, 5}, {CV_32F, 23}});
    return CV_MAKETYPE(depth, among(channels, {{1, 45}, {2, 5}, {3, 38}, {4, 12}}));
}

double Draw::scaleBetween(double least, double most)
{
    return std::exp(between(std::log(least), std::log(most)));
}

int Draw::side(int most)
{
    return static_cast<int>(scaleBetween(2.5, chance(0.8) ? std::min(most, 15) : most)) | 1;
}

int Draw::border()
{
    return oneOf({cv::BORDER_CONSTANT, cv::BORDER_REPLICATE, cv::BORDER_REFLECT_101,
                  cv::BORDER_REFLECT_101, cv::BORDER_REFLECT});
}

std::pair<Trial, const char*> drawTrial(unsigned seed, unsigned index)
{
    static const std::pair<const char*, std::vector<Kind>> families[] = {
        {"elementwise", arithmKinds()}, {"reductions", reductionKinds()},
        {"color", colorKinds()},        {"resampling", warpingKinds()},
        {"filters", filterKinds()},     {"detectors", detectorKinds()}};
    std::vector<double> weights;
    std::vector<std::pair<const char*, Kind>> all;
    for (const auto& [family, kinds] : families) {
        for (const Kind& kind : kinds) {
            weights.push_back(kind.weight);
            all.emplace_back(family, kind);
        }
    }
    std::seed_seq seeds{seed, index};
    Draw draw(std::mt19937_64{seeds}());
    const auto [family, kind] = all[draw.weighted(weights)];
    Trial trial = kind.draw(draw);
    trial.margin = draw.chance(0.2) ? draw.between(1, 31) : 0;
    trial.inPlace = trial.allowsInPlace != InPlace::Neither && draw.chance(0.2);
    // cv::cuda's tables of kernels have no entries for these, and it does not always check.
    const bool isBeyondStock = CV_MAT_DEPTH(trial.type) == CV_16F || CV_MAT_CN(trial.type) == 2;
    if (isBeyondStock || (trial.inPlace && trial.allowsInPlace != InPlace::Both))
        trial.stock = nullptr;
    return {trial, family};
}

} // namespace perf
