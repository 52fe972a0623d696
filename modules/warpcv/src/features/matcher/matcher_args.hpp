// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of the matcher's kernels.
//
// A match is a 64-bit key with the distance's bits in its high half, and a label in its low half:
// the train image's index, shifted left by `rowBits`, plus the row. So the smallest key is the best
// match, whatever order threads find them in.
#pragma once

#include "device/collective/list.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

enum class Metric { L1, L2, Hamming, Hamming2 };

constexpr device::Key kNoMatch = ~device::Key{0};
constexpr int kTrainSetsPerLaunch = 16;

struct DescriptorRows {
    device::Plane rows;
    int count;
    const uint8_t* used; ///< If not null, an int that limits `count`.
};

struct TrainSet : DescriptorRows {
    const uint8_t* mask; ///< May be null.
    size_t maskQueryStep, maskTrainStep;
    uint32_t firstLabel;
    uint32_t firstColumn; ///< Among the rows of all the train images.
};

/// Where finished matches go. Each array has a word for each query and rank.
struct MatchTable {
    uint8_t* trainIndices;
    uint8_t* imageIndices; ///< May be null.
    uint8_t* distances;
    size_t queryStep;
    int ranks;
    int rowBits;
    Metric metric;
    bool takesRoot;
};

/// A match within a radius.
struct alignas(16) NearPair {
    device::Key key;
    int64_t query; ///< So wide that the struct has no padding, which would be copied unwritten.
};

/// What becomes of the distances.
enum class MatchGoal {
    Table,   ///< The best two go to `table`. One block must see all the train rows.
    BestTwo, ///< The best two update `keys`, which has two for each query and starts as kNoMatch.
    Matrix,  ///< Every distance goes to `matrix`, and each column's label to its last row.
    Radius   ///< Those below `radius` are appended to `pairs`.
};

struct DistanceJob {
    DescriptorRows queries;
    int firstQuery; ///< The index that the first of `queries` has in the masks and the results.
    int length;     ///< A descriptor's elements, or for the Hamming metrics its bytes.
    int depth;
    Metric metric;
    MatchGoal goal;
    int rowsPerBlock;
    MatchTable table;
    uint8_t* keys;
    device::Plane matrix;
    device::List pairs;
    float radius;
    TrainSet trains[kTrainSetsPerLaunch];
};

/// The train rows that a block compares at once.
constexpr int kTrainTile = 256;

/// The queries of a block, in its two forms.
constexpr int kFewQueries = 16;
constexpr int kManyQueries = 64;

/// The grid's x takes tiles of `queriesPerBlock`, y takes ranges of rows, and z the train sets.
cudaError_t launchDistances(const DistanceJob& job, int queriesPerBlock, dim3 grid,
                            cudaStream_t stream);

struct KeysToTableJob {
    const uint8_t* keys;
    const uint8_t*
        reverseKeys; ///< If not null, the train rows' keys, with which matches must agree.
    int queries;
    MatchTable table;
};

struct MatrixToTableJob {
    device::Image matrix; ///< Its last row, which `rows` does not count, has the labels.
    int firstQuery;
    MatchTable table;
};

cudaError_t launchKeysToTable(const KeysToTableJob& job, cudaStream_t stream);
cudaError_t launchMatrixToTable(const MatrixToTableJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
