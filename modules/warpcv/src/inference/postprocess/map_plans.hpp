// SPDX-License-Identifier: Apache-2.0
// The calls that resize a network's planes back to the image. Constructing a plan checks the inputs
// and gives the outputs' shapes; nothing is written until run().
#pragma once

#include "inference/postprocess/tensors.hpp"

namespace cv::warpcv::detail {

class MapsPlan {
public:
    /// For imagesFromBlob.
    MapsPlan(const Call& call, const BlobView& blob, const Transforms& transforms,
             const Image2BlobParams& param, int depth);

    /// For binaryMapsFromBlob.
    MapsPlan(const Call& call, const BlobView& blob, const Transforms& transforms, double threshold,
             const MapParams& param);

    MapsPlan(const Call& call, MapKind kind, const BlobView& blob, const Transforms& transforms,
             const MapParams& param);

    int count() const { return job_.cells.images; }
    Size size(int image) const;
    int type() const;

    void run(const ImageBuffer* outputs) const;

private:
    int stackedPlanes() const;

    const Call& call_;
    MapKind kind_;
    MapsJob job_{};
    MemorySpan input_{};
    std::vector<BackProjection> projections_;
};

/// The two outputs of a segmentation model, checked against each other.
struct MaskInputs {
    MaskInputs(const Caller& caller, const BlobView& planes, const BlobView& weights,
               const DetectionParams& param);

    /// Throws unless the head has as many anchors as the one that was decoded.
    void requireAnchors(const Caller& caller, int anchors) const;

    Cells prototypes;
    Head head;
};

class MasksPlan {
public:
    MasksPlan(const Call& call, const BlobView& prototypes, const BlobView& head, int image,
              const Detection* detections, int slots, const BlobTransform& transform,
              const DetectionParams& param);

    Size size() const { return {job_.image.dst.cols, job_.image.dst.rows * job_.slots}; }

    void run(const ImageBuffer& masks) const;

private:
    const Call& call_;
    MasksJob job_{};
    MemorySpan inputs_[3]{};
};

} // namespace cv::warpcv::detail
