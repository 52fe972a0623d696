// SPDX-License-Identifier: Apache-2.0
// One call with all of its arguments, and its operands on the GPU.
#pragma once

#include "dropin/rotation.hpp"
#include "support/timing.hpp"

#include <optional>

namespace perf {

/// What the source shows. Many calls take a time that depends on it.
enum class Picture { Scene, Noise, Edges, Regions };

/// Which libraries give the right result when the output is the source.
enum class InPlace { Neither, WarpCV, Both };

struct Trial {
    std::string name;
    int type;
    cv::Size size;
    DropinCase::Call warpcv;
    DropinCase::Call stock{}; ///< Empty where cv::cuda lacks the call.
    Extra extra = Extra::None;

    Picture picture = Picture::Scene;
    std::function<void(Operands&)> prepare{}; ///< Makes or changes inputs. It is not timed.
    InPlace allowsInPlace = InPlace::Neither;
    std::optional<double> sourceBytesRead{}; ///< For a call that skips much of its source.

    int margin = 0; ///< The operands are ROIs that start this many pixels into their rows.
    bool inPlace = false;

    Trial& of(Picture shown)
    {
        picture = shown;
        return *this;
    }

    Trial& orInPlace(InPlace allowed = InPlace::Both)
    {
        allowsInPlace = allowed;
        return *this;
    }
};

class PreparedTrial {
public:
    explicit PreparedTrial(const Trial& trial);

    /// The result is valid while this object is.
    Subject subject(const DropinCase::Call& call) const;

    double floorMicroseconds() const;

private:
    const Trial& trial_;
    Rotation rotation_;
};

/// A blob call, whose output is one row of floats.
Trial blobTrial(int type, cv::Size from, cv::Size to, int interpolation);

cv::cuda::GpuMat pictureOf(Picture picture, cv::Size size, int type);

/// Returns a name such as 8UC3.
std::string typeName(int type);

} // namespace perf
