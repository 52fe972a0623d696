// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of the kernels that select detections.
#pragma once

#include "inference/class_set.hpp"
#include "opencv2/warpcv/types.hpp"

namespace cv::warpcv::detail {

constexpr int kOutputsPerLaunch = 32;

/// Some values of each anchor of each image, in either layout. Steps are in bytes.
struct Head {
    const uint8_t* data;
    size_t imageStep, anchorStep, valueStep;
    int images, anchors, values;
    int depth;

    __host__ __device__ bool exists() const { return values != 0; }

    /// The view of `count` values, from value `first`.
    Head part(int first, int count) const
    {
        Head view = *this;
        view.data = data != nullptr ? data + first * valueStep : nullptr;
        view.values = count;
        return view;
    }
};

/// The transforms of a launch's images.
struct BatchTransforms {
    bool given;
    unsigned stride;         ///< 0 if all the images have the first.
    const uint8_t* onDevice; ///< If null, `listed` is used.
    BlobTransform listed[kOutputsPerLaunch];
};

/// These have the values of the public BoxFormat and Suppression.
enum class BoxForm { CenterSize, Corners, CornerSize, Fractions };
enum class Thinning { Iou, None, Ios, Merge };

enum class Activation { None, Sigmoid, Softmax };

struct OverlapLimit {
    float threshold;
    bool ofSmaller; ///< Whether the intersection is divided by the smaller area, or by the union.
};

/// Marks, in the workspace, an anchor whose values show that the head was misread. These are the
/// bits of infinity, so it ranks above every real score.
constexpr uint32_t kImpossibleScore = 0x7F800000;

/// The arrays of words that each image has in the workspace. Only oriented boxes have more than
/// two.
enum class Entries {
    Scores,
    Tags,      ///< An anchor's class, or in a list `anchor * classes + class`.
    Survivors, ///< The score, or 0 if a better box suppresses this one.
    Group,
    CentreX,
    CentreY,
    VarianceX,
    VarianceY,
    Covariance,
    End
};

struct DecodeJob {
    Head boxes;  ///< With `objectness`, that follows each box.
    Head scores; ///< With Softmax, it has one more value than there are classes.
    Head labels, angles, keypoints;
    int classes; ///< 1 if there are labels.
    int keypointValues;
    BoxForm boxForm;
    Activation activation;
    Thinning thinning;
    float scoreThreshold;
    OverlapLimit limit;
    int maxCandidates, maxDetections;
    bool objectness, multiLabel, acrossClasses, clip;
    bool isFromNetwork; ///< Whether unlikely values make the image's count DETECTIONS_INVALID.

    /// If the boxes are tiles' detections, these are their counts, one for so many anchors.
    const uint8_t* tileCounts;
    int anchorsPerTile;

    unsigned entries;  ///< The length of each array in the workspace.
    uint8_t* counters; ///< If isListed(), the length of each image's list.
    uint8_t* workspace;
    uint8_t* detections;
    uint8_t* counts;
    uint8_t* keptKeypoints;
    uint8_t* keptOrientedBoxes;

    __host__ __device__ bool thinsOrientedBoxes() const
    {
        return angles.exists() && thinning != Thinning::None;
    }

    /// Whether candidates are appended to a list, in any order, or each anchor has its own entry.
    __host__ __device__ bool isListed() const { return multiLabel || thinsOrientedBoxes(); }

    __host__ __device__ size_t arrays() const
    {
        return static_cast<size_t>(thinsOrientedBoxes() ? Entries::End : Entries::Survivors);
    }

    __host__ __device__ uint8_t* entry(Entries array, unsigned image, unsigned index) const
    {
        return workspace + ((image * arrays() + static_cast<size_t>(array)) * entries + index) * 4;
    }

    __host__ __device__ int keypointsEach() const { return keypoints.values / keypointValues; }
    __host__ __device__ int groupOf(int classId) const { return acrossClasses ? 0 : classId; }
};

struct ScoringJob {
    DecodeJob decode;
    ClassSet wanted;
};

struct SuppressJob {
    DecodeJob decode;
    BatchTransforms transforms;
};

// The steps, in order. The second is for thinsOrientedBoxes(), and the last for Thinning::Merge.
cudaError_t launchScoring(const ScoringJob& job, cudaStream_t stream);
cudaError_t launchOrientedThinning(const DecodeJob& job, cudaStream_t stream);
cudaError_t launchSuppression(const SuppressJob& job, cudaStream_t stream);
cudaError_t launchGrowth(const DecodeJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
