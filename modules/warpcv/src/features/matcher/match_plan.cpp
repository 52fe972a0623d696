// SPDX-License-Identifier: Apache-2.0
#include "features/matcher/match_plan.hpp"

#include "arguments/element_images.hpp"
#include "arguments/scratch_images.hpp"
#include "arguments/transfer_images.hpp"
#include "runtime/device_facts.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/scalar_checks.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

namespace cv::warpcv::detail {
namespace {

constexpr int kMaxDescriptorRows = 1 << 30;

Metric metricOf(int norm)
{
    if (norm == NORM_HAMMING || norm == NORM_HAMMING2)
        return norm == NORM_HAMMING ? Metric::Hamming : Metric::Hamming2;
    return norm == NORM_L1 ? Metric::L1 : Metric::L2;
}

/// The larger tile reads less for each pair, but there must be enough of them to fill the GPU.
int queriesPerBlock(const DistanceJob& job, int columns)
{
    const double tiles =
        1.0 * divideUp(job.queries.count, kManyQueries) * divideUp(columns, kTrainTile);
    const bool wantsBestTwo = job.goal == MatchGoal::Table || job.goal == MatchGoal::BestTwo;
    return wantsBestTwo && job.metric < Metric::Hamming && job.queries.count >= kManyQueries &&
                   tiles >= 4 * deviceFacts().processors
               ? kManyQueries
               : kFewQueries;
}

/// Into how many ranges the train rows are cut. The last wave of blocks should be nearly full.
int rangesFor(int queryTiles, int trainTiles)
{
    const int processors = deviceFacts().processors;
    const auto costOf = [&](int ranges) {
        constexpr double kMergeInTiles = 3;
        // A small gain is not worth the scratch memory.
        constexpr double kLeastGain = 1.1;
        const double tiles = std::ceil(1.0 * queryTiles * ranges / processors) *
                             (divideUp(trainTiles, ranges) + 0.5);
        return ranges > 1 ? kLeastGain * tiles + kMergeInTiles : tiles;
    };
    int best = 1;
    for (int ranges = 2; ranges <= std::min(trainTiles, 4 * processors); ranges += 1 + ranges / 8)
        best = costOf(ranges) < costOf(best) ? ranges : best;
    return best;
}

} // namespace

MatchPlan::MatchPlan(Call& call, int norm, InputArray queries) : call_(call)
{
    job_.metric = job_.table.metric = metricOf(norm);
    job_.table.takesRoot = norm == NORM_L2;
    if (queries.empty())
        return;
    const cuda::GpuMat& rows = keep(queries, "queryDescriptors");
    const bool isBinary = job_.metric >= Metric::Hamming;
    if (isBinary && rows.depth() == CV_32F)
        call.fail(Error::StsUnsupportedFormat,
                  "a Hamming norm compares bits; descriptors of CV_32F need NORM_L1 or NORM_L2");
    sources_.back().requireType(isBinary ? kIntegerDepths : kIntegerDepths | anyOf(CV_32F),
                                anyOf(1));
    requireWithin(call, rows.rows, 1, kMaxDescriptorRows / 2.0, "the number of queries");
    requireWithin(call, rows.cols, 1, 1 << 24, "a descriptor's length");
    job_.queries = {viewOf(rows), rows.rows, nullptr};
    job_.length = rows.cols * (isBinary ? static_cast<int>(rows.elemSize()) : 1);
    job_.depth = rows.depth();
}

const cuda::GpuMat& MatchPlan::keep(InputArray array, const char* name)
{
    return *sources_.emplace_back(call_, array, name);
}

void MatchPlan::addTrain(InputArray descriptors, InputArray mask)
{
    const int image = images_++;
    if (descriptors.empty() || job_.queries.count == 0)
        return;
    const cuda::GpuMat& queries = *sources_.front();
    const cuda::GpuMat& rows = keep(descriptors, "trainDescriptors");
    if (rows.type() != queries.type() || rows.cols != queries.cols)
        call_.fail(
            Error::StsUnmatchedSizes,
            cv::format("the queries have %d elements of %s, and the train descriptors %d of %s",
                       queries.cols, typeToString(queries.type()).c_str(), rows.cols,
                       typeToString(rows.type()).c_str()));
    requireWithin(call_, 1.0 * columns_ + rows.rows, 1, kMaxDescriptorRows,
                  "the number of train descriptors");
    TrainSet set{{viewOf(rows), rows.rows, nullptr}, nullptr, 0, 1, 0,
                 static_cast<uint32_t>(columns_)};
    if (!mask.empty()) {
        const cuda::GpuMat& allowed = keep(mask, "mask");
        if (allowed.type() != CV_8UC1 || allowed.rows != queries.rows || allowed.cols != rows.rows)
            call_.fail(Error::StsUnmatchedSizes,
                       cv::format("a mask has %d rows of %d %s; it must have %d of %d CV_8UC1",
                                  allowed.rows, allowed.cols, typeToString(allowed.type()).c_str(),
                                  queries.rows, rows.rows));
        set.mask = allowed.data;
        set.maskQueryStep = allowed.step;
    }
    trains_.push_back(set);
    imageIndices_.push_back(image);
    columns_ += rows.rows;
}

void MatchPlan::limitBy(InputArray queryCount, InputArray trainCount)
{
    const auto addressOf = [&](InputArray count, const char* name) -> const uint8_t* {
        if (count.empty())
            return nullptr;
        const cuda::GpuMat& number = keep(count, name);
        if (number.type() != CV_32SC1 || number.size() != Size(1, 1))
            call_.fail(Error::StsBadArg, cv::format("%s must be one CV_32SC1", name));
        return number.data;
    };
    if (isEmpty())
        return;
    job_.queries.used = addressOf(queryCount, "queryCount");
    trains_.front().used = addressOf(trainCount, "trainCount");
}

void MatchPlan::requireApartFrom(const cuda::GpuMat& output) const
{
    for (const Source& source : sources_) {
        if (mayOverlap(*source, output))
            refuseOutputOverlapping(call_, "an input");
    }
}

void MatchPlan::assignLabels()
{
    int& bits = job_.table.rowBits = 0;
    for (const TrainSet& set : trains_) {
        while (set.count > 1 << bits)
            ++bits;
    }
    requireWithin(
        call_, std::ldexp(images_, bits), 1, 0x1p32,
        "the number of train images times their most rows, rounded up to a power of two,");
    for (size_t i = 0; i < trains_.size(); ++i)
        trains_[i].firstLabel = static_cast<uint32_t>(imageIndices_[i]) << bits;
}

void MatchPlan::queueDistances(DistanceJob job, const std::vector<TrainSet>& trains) const
{
    const int perBlock =
        queriesPerBlock(job, static_cast<int>(trains.back().firstColumn) + trains.back().count);
    const int queryTiles = divideUp(job.queries.count, perBlock);
    for (auto first = trains.begin(); first != trains.end();) {
        const int sets = std::min(static_cast<int>(trains.end() - first), kTrainSetsPerLaunch);
        int longest = 0;
        for (int i = 0; i < sets; ++i, ++first)
            longest = std::max(longest, (job.trains[i] = *first).count);
        const int tiles = divideUp(longest, kTrainTile);
        const int ranges = job.goal == MatchGoal::Table ? 1 : rangesFor(queryTiles * sets, tiles);
        job.rowsPerBlock = divideUp(tiles, ranges) * kTrainTile;
        call_.check(launchDistances(job, perBlock,
                                    dim3(queryTiles, divideUp(longest, job.rowsPerBlock), sets),
                                    call_.stream()));
    }
}

void MatchPlan::queueNearest(const MatchTable& table, bool crossChecks)
{
    job_.table = {table.trainIndices, table.imageIndices,  table.distances,
                  table.queryStep,    table.ranks,         0,
                  job_.metric,        job_.table.takesRoot};
    assignLabels();
    if (table.ranks > 2)
        return queueByMatrix();
    job_.goal = MatchGoal::Table;
    const int queryTiles = divideUp(queries(), queriesPerBlock(job_, columns_));
    if (crossChecks || trains_.size() > 1 ||
        rangesFor(queryTiles, divideUp(columns_, kTrainTile)) > 1)
        return queueByKeys(crossChecks);
    queueDistances(job_, trains_);
}

void MatchPlan::queueByKeys(bool crossChecks)
{
    const size_t forward = 2 * sizeof(device::Key) * queries();
    const size_t bytes = forward + (crossChecks ? 2 * sizeof(device::Key) * columns_ : 0);
    const Scratch keys(call_, bytes);
    call_.check(cudaMemsetAsync(keys.data(), 0xFF, bytes, call_.stream()));
    job_.goal = MatchGoal::BestTwo;
    job_.keys = keys.data();
    queueDistances(job_, trains_);
    DistanceJob reverse = job_;
    reverse.keys = crossChecks ? keys.data() + forward : nullptr;
    if (crossChecks) {
        const TrainSet& train = trains_.front();
        reverse.queries = static_cast<const DescriptorRows&>(train);
        queueDistances(
            reverse, {{job_.queries, train.mask, train.maskTrainStep, train.maskQueryStep, 0, 0}});
    }
    call_.check(
        launchKeysToTable({keys.data(), reverse.keys, queries(), job_.table}, call_.stream()));
}

void MatchPlan::queueByMatrix()
{
    constexpr int kMostCells = 1 << 24;
    const int atOnce = std::min(std::max(kMostCells / columns_, kFewQueries), queries());
    const ScratchImage matrix(call_, {columns_, atOnce + 1}, CV_32SC1);
    DistanceJob part = job_;
    part.goal = MatchGoal::Matrix;
    part.matrix = viewOf(*matrix);
    for (; part.firstQuery < queries(); part.firstQuery += atOnce) {
        part.queries.rows.data = job_.queries.rows.row(part.firstQuery);
        part.queries.count = std::min(atOnce, queries() - part.firstQuery);
        queueDistances(part, trains_);
        call_.check(launchMatrixToTable(
            {{part.matrix, columns_, part.queries.count}, part.firstQuery, job_.table},
            call_.stream()));
    }
}

std::vector<DMatch> MatchPlan::within(float radius)
{
    assignLabels();
    requireWithin(call_, 1.0 * queries() * columns_, 1, UINT_MAX, "the number of pairs");
    job_.goal = MatchGoal::Radius;
    job_.radius = radius;
    std::vector<NearPair> pairs;
    // If the list overflows, its count says how much room a second try needs.
    for (unsigned count = 4 * static_cast<unsigned>(queries()) + 4096;
         count > job_.pairs.capacity;) {
        requireWithin(call_, count, 0, INT_MAX - 1, "the number of matches");
        const Scratch list(call_, device::List::kHeaderBytes + count * sizeof(NearPair));
        job_.pairs = {list.data(), count};
        call_.check(cudaMemsetAsync(list.data(), 0, device::List::kHeaderBytes, call_.stream()));
        queueDistances(job_, trains_);
        fetchBytes(call_, &count, list.data(), sizeof count);
        if (count != 0 && count <= job_.pairs.capacity) {
            pairs.resize(count);
            fetchBytes(call_, pairs.data(), job_.pairs.items(), count * sizeof(NearPair));
        }
    }
    std::sort(pairs.begin(), pairs.end(), [](const NearPair& a, const NearPair& b) {
        return std::tie(a.query, a.key) < std::tie(b.query, b.key);
    });
    std::vector<DMatch> matches(pairs.size());
    std::transform(pairs.begin(), pairs.end(), matches.begin(), [&](const NearPair& pair) {
        const uint32_t bits = device::highHalf(pair.key);
        const uint32_t label = device::lowHalf(pair.key);
        auto distance = static_cast<float>(bits);
        if (job_.metric < Metric::Hamming)
            std::memcpy(&distance, &bits, sizeof distance);
        return DMatch(static_cast<int>(pair.query),
                      static_cast<int>(label % (1U << job_.table.rowBits)),
                      static_cast<int>(label >> job_.table.rowBits),
                      job_.table.takesRoot ? std::sqrt(distance) : distance);
    });
    return matches;
}

} // namespace cv::warpcv::detail
