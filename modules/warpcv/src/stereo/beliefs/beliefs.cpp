// SPDX-License-Identifier: Apache-2.0
// The front ends of both forms of belief propagation.
#include "arithm/steps.hpp"
#include "stereo/beliefs/beliefs_args.hpp"
#include "stereo/stereo_call.hpp"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr auto kBeliefsName = "warpcv::StereoBeliefPropagation::compute";
constexpr auto kConstantSpaceName = "warpcv::StereoConstantSpaceBP::compute";

void checkTerms(const Caller& caller, const BeliefSettings& settings, int mostDisparities,
                int mostLevels)
{
    constexpr double kLargest = 1e9;
    requireWithin(caller, settings.numDisparities, 1, mostDisparities, "ndisp");
    requireWithin(caller, settings.iterations, 1, 10000, "iters");
    requireWithin(caller, settings.levels, 1, mostLevels, "levels");
    requireWithin(caller, settings.maxDataTerm, 0, FLT_MAX, "max_data_term");
    requireWithin(caller, settings.dataWeight, 0, kLargest, "data_weight");
    requireWithin(caller, settings.maxDiscTerm, 0, FLT_MAX, "max_disc_term");
    requireWithin(caller, settings.discSingleJump, 0, kLargest, "disc_single_jump");
    if (settings.messageType != CV_32F && settings.messageType != CV_16S)
        caller.fail(Error::StsBadArg, "msg_type must be CV_32F or CV_16S");
}

int outputTypeOf(OutputArray disparity)
{
    return disparity.fixedType() ? CV_MAT_DEPTH(disparity.type()) : CV_16SC1;
}

/// Calls `queue` with a 16S image, and converts that if the output has another depth.
template <class Queue>
void writeAsShorts(const Call& call, const cuda::GpuMat& disparity, Queue queue)
{
    if (disparity.depth() == CV_16S)
        return queue(viewOf(disparity));
    const ScratchImage shorts(call, disparity.size(), CV_16SC1);
    queue(viewOf(*shorts));
    queueCopy(call, *shorts, disparity);
}

/// With CV_16S messages, costs are stored in tenths.
float scaleOf(const BeliefSettings& settings)
{
    return settings.messageType == CV_16S ? 10 : 1;
}

void checkBeliefs(const Caller& caller, const BeliefSettings& settings)
{
    checkTerms(caller, settings, kMaxBeliefDisparities, kMaxBeliefLevels);
    if (settings.messageType == CV_16S &&
        std::ldexp(scaleOf(settings) * settings.maxDataTerm, settings.levels - 1) >= INT16_MAX)
        caller.fail(
            Error::StsOutOfRange,
            "with CV_16S messages, 10 * max_data_term * 2^(levels - 1) must be under 32767");
}

/// The caller sets `job.matching` or `job.givenCosts`, and this fills in the rest.
void queueBeliefs(const Call& call, const BeliefSettings& settings, BeliefJob job,
                  const cuda::GpuMat& disparity, ScratchReservation& reservation)
{
    job.smoothness = {scaleOf(settings) * settings.discSingleJump,
                      scaleOf(settings) * settings.maxDiscTerm};
    job.disparities = settings.numDisparities;
    job.areShorts = settings.messageType == CV_16S;
    job.passes = settings.iterations;
    job.levelCount = settings.levels;

    StereoMemory memory;
    LevelSize size{disparity.cols, disparity.rows};
    for (int i = 0; i < job.levelCount; ++i, size = {(size.cols + 1) / 2, (size.rows + 1) / 2}) {
        const size_t volume = size.pixels() * job.pitch() * CV_ELEM_SIZE(settings.messageType);
        job.levels[i] = {size, nullptr, nullptr};
        memory.add(job.levels[i].costs, i == 0 ? 0 : volume);
        memory.add(job.levels[i].messages, volume * (i == 0 ? 2 : kDirections));
    }
    memory.allocate(call, reservation);

    writeAsShorts(call, disparity, [&](const Plane& shorts) {
        job.disparity = shorts;
        for (int level = 1; level < job.levelCount; ++level)
            call.check(launchCoarserCosts(job, level, call.stream()));
        for (int level = job.levelCount - 1; level >= 0; --level) {
            for (int pass = 0; pass < job.passes + (level == 0 ? 1 : 0); ++pass)
                call.check(launchBeliefPass(job, level, pass, call.stream()));
        }
    });
}

MatchingCosts matchingOf(const StereoPair& pair, const BeliefSettings& settings, float scale)
{
    // It is the cost of having no match. A larger one could overflow the sums, and make NaNs of
    // them.
    constexpr float kHugeDifference = 1e12F;
    return {viewOf(pair.left()), viewOf(pair.right()), pair.left().channels(),
            scale * settings.dataWeight, std::min(settings.maxDataTerm, kHugeDifference)};
}

std::vector<SparseLevel> sparseLevels(const Caller& caller, const ConstantSpaceSettings& settings,
                                      Size size)
{
    const int wanted = std::clamp(std::ilogb(settings.numDisparities), 1, settings.levels);
    requireWithin(caller, settings.planes, 1, kMaxSparsePlanes >> (wanted - 1), "nr_plane");
    std::vector<SparseLevel> levels;
    for (int i = 0; i < wanted && std::min(size.width, size.height) >> i > 0; ++i)
        levels.push_back(
            {{size.width >> i, size.height >> i}, settings.planes << i, nullptr, nullptr, nullptr});
    return levels;
}

} // namespace

void StereoMethods::compute(const BeliefSettings& settings, InputArray left, InputArray right,
                            OutputArray disparity, Stream& stream) const
{
    Call call(kBeliefsName, handleOf(stream));
    checkBeliefs(call, settings);
    StereoPair pair(call, left, right, anyOf(CV_8U), anyOf(1, 3, 4), disparity,
                    outputTypeOf(disparity));
    BeliefJob job{};
    job.matching = matchingOf(pair, settings, scaleOf(settings));
    queueBeliefs(call, settings, job, pair.disparity(), *reservation_);
    pair.commit();
}

void StereoMethods::compute(const BeliefSettings& settings, InputArray data, OutputArray disparity,
                            Stream& stream) const
{
    Call call(kBeliefsName, handleOf(stream));
    checkBeliefs(call, settings);
    Source costs(call, data, "data");
    costs.requireType(anyOf(settings.messageType), anyOf(1));
    costs.requireAtMost(std::ldexp(settings.numDisparities, 28));
    if (costs->rows % settings.numDisparities != 0)
        call.fail(Error::StsBadSize,
                  cv::format("data has %d rows; it must have a plane for each of %d disparities",
                             costs->rows, settings.numDisparities));
    Target target(call, disparity, {costs->cols, costs->rows / settings.numDisparities},
                  outputTypeOf(disparity));
    costs.keepApartFrom(target.device());
    BeliefJob job{};
    job.givenCosts = viewOf(*costs);
    queueBeliefs(call, settings, job, target.device(), *reservation_);
    target.commit();
}

void StereoMethods::compute(const ConstantSpaceSettings& settings, InputArray left,
                            InputArray right, OutputArray disparity, Stream& stream) const
{
    Call call(kConstantSpaceName, handleOf(stream));
    checkTerms(call, settings, kMaxSparseDisparities, kMaxSparseLevels);
    StereoPair pair(call, left, right, anyOf(CV_8U), anyOf(1, 3, 4), disparity,
                    outputTypeOf(disparity));
    std::vector<SparseLevel> levels = sparseLevels(call, settings, pair.size());

    // A level needs only the next coarser one, so the rest reuse the memory of the finest two.
    StereoMemory memory;
    for (size_t i = 0; i < std::min<size_t>(levels.size(), 2); ++i) {
        memory.add(levels[i].costs, levels[i].elements() * sizeof(float));
        memory.add(levels[i].disparities, levels[i].elements() * sizeof(uint16_t));
        memory.add(levels[i].messages, kDirections * levels[i].elements() * sizeof(float));
    }
    memory.allocate(call, *reservation_);

    SparseJob job{matchingOf(pair, settings, 1),
                  {settings.discSingleJump, settings.maxDiscTerm},
                  settings.minDisparity,
                  settings.numDisparities,
                  settings.prefersLocalMinima,
                  settings.messageType == CV_16S,
                  0,
                  {},
                  {}};
    writeAsShorts(call, pair.disparity(), [&](const Plane& shorts) {
        for (job.halvings = static_cast<int>(levels.size()); job.halvings-- > 0;) {
            job.coarser = std::exchange(job.level, levels[job.halvings]);
            job.level.costs = levels[job.halvings % 2].costs;
            job.level.disparities = levels[job.halvings % 2].disparities;
            job.level.messages = levels[job.halvings % 2].messages;
            call.check(launchCandidates(job, call.stream()));
            for (int pass = 0; pass < settings.iterations; ++pass)
                call.check(launchSparsePass(job, pass, call.stream()));
        }
        call.check(launchSparseVerdicts(job, shorts, call.stream()));
    });
    pair.commit();
}

void StereoMethods::compute(const ConstantSpaceSettings& /*settings*/, InputArray /*data*/,
                            OutputArray /*disparity*/, Stream& /*stream*/)
{
    Caller(kConstantSpaceName)
        .fail(Error::StsNotImplemented,
              "it takes only images; for given costs, use StereoBeliefPropagation");
}

BeliefSettings recommendedForBeliefs(int width, int height)
{
    const int side = std::max({width, height, 1});
    BeliefSettings settings;
    settings.numDisparities = (width / 4 + 1) / 2 * 2;
    settings.iterations = side / 100 + 2;
    settings.levels = std::max(static_cast<int>(std::log(side) + 1) * 4 / 5, 1);
    return settings;
}

ConstantSpaceSettings recommendedForConstantSpace(int width, int height)
{
    const int side = std::max({width, height, 1});
    ConstantSpaceSettings settings;
    settings.numDisparities = (static_cast<int>(static_cast<float>(width) / 3.14F) + 1) / 2 * 2;
    settings.iterations = side / 100 + (side > 1200 ? -4 : 4);
    settings.levels = std::max(static_cast<int>(std::log(side)) * 2 / 3, 1);
    settings.planes = std::max(settings.numDisparities >> (settings.levels + 1), 1);
    return settings;
}

} // namespace cv::warpcv::detail
