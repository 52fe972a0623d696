// SPDX-License-Identifier: Apache-2.0
/** @file
 * The detectors of cv::cuda's cudafeatures2d module, as classes over the functions of
 * keypoints.hpp.
 *
 * They derive from cv::Feature2D, so a program that uses them links OpenCV's features2d module.
 * They are defined here, so that WarpCV's library does not need it. The objects hold no device
 * memory.
 */
#ifndef OPENCV_WARPCV_FEATURES2D_HPP
#define OPENCV_WARPCV_FEATURES2D_HPP

#include "opencv2/warpcv/cuda_features2d_header.hpp"
#include "opencv2/warpcv/keypoints.hpp"

#include <opencv2/features2d.hpp>

#include <algorithm>

namespace cv {

#ifndef OPENCV_CUDAFEATURES2D_HPP
namespace cuda {

/** A detector whose keypoints can stay on the device, as a matrix. */
class Feature2DAsync : public Feature2D {
public:
    ~Feature2DAsync() override = default;

    /** Finds keypoints. It waits for the stream, because the output's width is their number. */
    virtual void detectAsync(InputArray image, OutputArray keypoints, InputArray mask = noArray(),
                             Stream& stream = Stream::Null())
    {
        detectAndComputeAsync(image, mask, keypoints, noArray(), false, stream);
    }

    /** Computes descriptors for the given keypoints, which it only reads. */
    virtual void computeAsync(InputArray image, OutputArray keypoints, OutputArray descriptors,
                              Stream& stream = Stream::Null())
    {
        detectAndComputeAsync(image, noArray(), keypoints, descriptors, true, stream);
    }

    virtual void detectAndComputeAsync(InputArray /*image*/, InputArray /*mask*/,
                                       OutputArray /*keypoints*/, OutputArray /*descriptors*/,
                                       bool /*useProvidedKeypoints*/ = false,
                                       Stream& /*stream*/ = Stream::Null())
    {
        CV_Error(Error::StsNotImplemented, "this detector computes no descriptors");
    }

    /** Converts a matrix of keypoints to a list. */
    virtual void convert(InputArray gpu_keypoints, std::vector<KeyPoint>& keypoints) = 0;
};

/** The FAST detector. See warpcv::detectFast. */
class FastFeatureDetector : public Feature2DAsync {
public:
    static const int LOCATION_ROW = 0;
    static const int RESPONSE_ROW = 1;
    static const int ROWS_COUNT = 2;
    static const int FEATURE_SIZE = 7;

    static inline Ptr<cuda::FastFeatureDetector>
    create(int threshold = 10, bool nonmaxSuppression = true,
           int type = cv::FastFeatureDetector::TYPE_9_16, int max_npoints = 5000);

    virtual void setThreshold(int threshold) = 0;
    virtual void setMaxNumPoints(int max_npoints) = 0;
    virtual int getMaxNumPoints() const = 0;
};

/** The ORB detector and descriptor. See warpcv::detectOrb. */
class ORB : public Feature2DAsync {
public:
    static const int X_ROW = 0;
    static const int Y_ROW = 1;
    static const int RESPONSE_ROW = 2;
    static const int ANGLE_ROW = 3;
    static const int OCTAVE_ROW = 4;
    static const int SIZE_ROW = 5;
    static const int ROWS_COUNT = 6;

    static inline Ptr<cuda::ORB> create(int nfeatures = 500, float scaleFactor = 1.2F,
                                        int nlevels = 8, int edgeThreshold = 31, int firstLevel = 0,
                                        int WTA_K = 2, int scoreType = cv::ORB::HARRIS_SCORE,
                                        int patchSize = 31, int fastThreshold = 20,
                                        bool blurForDescriptor = false);

    virtual void setMaxFeatures(int maxFeatures) = 0;
    virtual int getMaxFeatures() const = 0;
    virtual void setScaleFactor(double scaleFactor) = 0;
    virtual double getScaleFactor() const = 0;
    virtual void setNLevels(int nlevels) = 0;
    virtual int getNLevels() const = 0;
    virtual void setEdgeThreshold(int edgeThreshold) = 0;
    virtual int getEdgeThreshold() const = 0;
    virtual void setFirstLevel(int firstLevel) = 0;
    virtual int getFirstLevel() const = 0;
    virtual void setWTA_K(int wta_k) = 0;
    virtual int getWTA_K() const = 0;
    virtual void setScoreType(int scoreType) = 0;
    virtual int getScoreType() const = 0;
    virtual void setPatchSize(int patchSize) = 0;
    virtual int getPatchSize() const = 0;
    virtual void setFastThreshold(int fastThreshold) = 0;
    virtual int getFastThreshold() const = 0;
    virtual void setBlurForDescriptor(bool blurForDescriptor) = 0;
    virtual bool getBlurForDescriptor() const = 0;
};

} // namespace cuda
#endif

namespace warpcv {

using cuda::Feature2DAsync; // NOLINT(misc-unused-using-decls)

/** cv::cuda's FAST detector, on detectFast. */
class FastFeatureDetector : public cuda::FastFeatureDetector {
public:
    explicit FastFeatureDetector(const FastParams& param) : param_(param) {}

    /** `type` must be TYPE_9_16. See FastParams for the rest. */
    static Ptr<FastFeatureDetector> create(int threshold = 10, bool nonmaxSuppression = true,
                                           int type = cv::FastFeatureDetector::TYPE_9_16,
                                           int max_npoints = 5000)
    {
        if (type != cv::FastFeatureDetector::TYPE_9_16)
            CV_Error(Error::StsBadFlag, "type must be FastFeatureDetector::TYPE_9_16");
        FastParams param;
        param.threshold = threshold;
        param.nonmaxSuppression = nonmaxSuppression;
        param.maxPoints = max_npoints;
        return makePtr<FastFeatureDetector>(param);
    }

    using Feature2D::detect;

    void detect(InputArray image, std::vector<KeyPoint>& keypoints,
                InputArray mask = noArray()) override
    {
        Mat found;
        detectAsync(image, found, mask);
        convert(found, keypoints);
    }

    void detectAsync(InputArray image, OutputArray keypoints, InputArray mask = noArray(),
                     Stream& stream = Stream::Null()) override
    {
        detectFast(image, keypoints, noArray(), param_, mask, stream);
    }

    void convert(InputArray gpu_keypoints, std::vector<KeyPoint>& keypoints) override
    {
        keypoints = keypointsFromMatrix(gpu_keypoints);
    }

    void setThreshold(int threshold) override { param_.threshold = threshold; }
    void setMaxNumPoints(int max_npoints) override { param_.maxPoints = max_npoints; }
    int getMaxNumPoints() const override { return param_.maxPoints; }

private:
    FastParams param_;
};

/** cv::cuda's ORB, on detectOrb and describeOrb. A setting takes effect at the next call. */
class ORB : public cuda::ORB {
public:
    explicit ORB(const OrbParams& param) : param_(param) {}

    /** See OrbParams. */
    static Ptr<ORB> create(int nfeatures = 500, float scaleFactor = 1.2F, int nlevels = 8,
                           int edgeThreshold = 31, int firstLevel = 0, int WTA_K = 2,
                           int scoreType = cv::ORB::HARRIS_SCORE, int patchSize = 31,
                           int fastThreshold = 20, bool blurForDescriptor = false)
    {
        OrbParams param;
        param.nfeatures = nfeatures;
        param.scaleFactor = scaleFactor;
        param.nlevels = nlevels;
        param.edgeThreshold = edgeThreshold;
        param.firstLevel = firstLevel;
        param.WTA_K = WTA_K;
        param.scoreType = scoreType;
        param.patchSize = patchSize;
        param.fastThreshold = fastThreshold;
        param.blurForDescriptor = blurForDescriptor;
        return makePtr<ORB>(param);
    }

    void detectAndCompute(InputArray image, InputArray mask, std::vector<KeyPoint>& keypoints,
                          OutputArray descriptors, bool useProvidedKeypoints = false) override
    {
        if (useProvidedKeypoints)
            return describeOrb(image, matrixFromKeypoints(keypoints), descriptors,
                               reaching(keypoints));
        Mat found;
        detectOrb(image, found, descriptors, noArray(), param_, mask);
        convert(found, keypoints);
    }

    void detectAndComputeAsync(InputArray image, InputArray mask, OutputArray keypoints,
                               OutputArray descriptors, bool useProvidedKeypoints = false,
                               Stream& stream = Stream::Null()) override
    {
        if (useProvidedKeypoints)
            describeOrb(image, keypoints, descriptors, param_, stream);
        else
            detectOrb(image, keypoints, descriptors, noArray(), param_, mask, stream);
    }

    void convert(InputArray gpu_keypoints, std::vector<KeyPoint>& keypoints) override
    {
        keypoints = keypointsFromMatrix(gpu_keypoints);
    }

    int descriptorSize() const override { return cv::ORB::kBytes; }
    int descriptorType() const override { return CV_8U; }
    int defaultNorm() const override { return param_.WTA_K == 2 ? NORM_HAMMING : NORM_HAMMING2; }

    void setMaxFeatures(int maxFeatures) override { param_.nfeatures = maxFeatures; }
    int getMaxFeatures() const override { return param_.nfeatures; }
    void setScaleFactor(double scaleFactor) override
    {
        param_.scaleFactor = static_cast<float>(scaleFactor);
    }
    double getScaleFactor() const override { return param_.scaleFactor; }
    void setNLevels(int nlevels) override { param_.nlevels = nlevels; }
    int getNLevels() const override { return param_.nlevels; }
    void setEdgeThreshold(int edgeThreshold) override { param_.edgeThreshold = edgeThreshold; }
    int getEdgeThreshold() const override { return param_.edgeThreshold; }
    void setFirstLevel(int firstLevel) override { param_.firstLevel = firstLevel; }
    int getFirstLevel() const override { return param_.firstLevel; }
    void setWTA_K(int wta_k) override { param_.WTA_K = wta_k; }
    int getWTA_K() const override { return param_.WTA_K; }
    void setScoreType(int scoreType) override { param_.scoreType = scoreType; }
    int getScoreType() const override { return param_.scoreType; }
    void setPatchSize(int patchSize) override { param_.patchSize = patchSize; }
    int getPatchSize() const override { return param_.patchSize; }
    void setFastThreshold(int fastThreshold) override { param_.fastThreshold = fastThreshold; }
    int getFastThreshold() const override { return param_.fastThreshold; }
    void setBlurForDescriptor(bool blurForDescriptor) override
    {
        param_.blurForDescriptor = blurForDescriptor;
    }
    bool getBlurForDescriptor() const override { return param_.blurForDescriptor; }

private:
    /** As on the CPU, a list of keypoints decides how many levels there are. */
    OrbParams reaching(const std::vector<KeyPoint>& keypoints) const
    {
        OrbParams param = param_;
        param.nlevels = param.firstLevel + 1;
        for (const KeyPoint& keypoint : keypoints)
            param.nlevels = std::max(param.nlevels - 1, std::min(keypoint.octave, 31)) + 1;
        return param;
    }

    OrbParams param_;
};

} // namespace warpcv

#ifndef OPENCV_CUDAFEATURES2D_HPP
inline Ptr<cuda::FastFeatureDetector>
cuda::FastFeatureDetector::create(int threshold, bool nonmaxSuppression, int type, int max_npoints)
{
    return warpcv::FastFeatureDetector::create(threshold, nonmaxSuppression, type, max_npoints);
}

inline Ptr<cuda::ORB> cuda::ORB::create(int nfeatures, float scaleFactor, int nlevels,
                                        int edgeThreshold, int firstLevel, int WTA_K, int scoreType,
                                        int patchSize, int fastThreshold, bool blurForDescriptor)
{
    return warpcv::ORB::create(nfeatures, scaleFactor, nlevels, edgeThreshold, firstLevel, WTA_K,
                               scoreType, patchSize, fastThreshold, blurForDescriptor);
}
#endif

} // namespace cv

#endif
