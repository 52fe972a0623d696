// SPDX-License-Identifier: Apache-2.0
// cv::cuda's interface classes for the wrapper generator, where no OpenCV module declares them.
namespace cv {
namespace cuda {

#ifndef HAVE_OPENCV_CUDAARITHM
class CV_EXPORTS_W LookUpTable : public Algorithm {
public:
    CV_WRAP void transform(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
};

class CV_EXPORTS_W DFT : public Algorithm {
public:
    CV_WRAP void compute(InputArray image, OutputArray result, Stream& stream = Stream::Null());
};

class CV_EXPORTS_W Convolution : public Algorithm {
public:
    CV_WRAP void convolve(InputArray image, InputArray templ, OutputArray result,
                          bool ccorr = false, Stream& stream = Stream::Null());
};
#endif

#ifndef HAVE_OPENCV_CUDAFILTERS
class CV_EXPORTS_W Filter : public Algorithm {
public:
    CV_WRAP void apply(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
};
#endif

#ifndef HAVE_OPENCV_CUDAIMGPROC
enum MomentsOrder { FIRST_ORDER_MOMENTS, SECOND_ORDER_MOMENTS, THIRD_ORDER_MOMENTS };

class CV_EXPORTS_W CannyEdgeDetector : public Algorithm {
public:
    CV_WRAP void detect(InputArray image, OutputArray edges, Stream& stream = Stream::Null());
    CV_WRAP void detect(InputArray dx, InputArray dy, OutputArray edges,
                        Stream& stream = Stream::Null());
    CV_WRAP void setLowThreshold(double low_thresh);
    CV_WRAP double getLowThreshold() const;
    CV_WRAP void setHighThreshold(double high_thresh);
    CV_WRAP double getHighThreshold() const;
    CV_WRAP void setAppertureSize(int apperture_size);
    CV_WRAP int getAppertureSize() const;
    CV_WRAP void setL2Gradient(bool L2gradient);
    CV_WRAP bool getL2Gradient() const;
};

class CV_EXPORTS_W CornernessCriteria : public Algorithm {
public:
    CV_WRAP void compute(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
};

class CV_EXPORTS_W CornersDetector : public Algorithm {
public:
    CV_WRAP void detect(InputArray image, OutputArray corners, InputArray mask = noArray(),
                        Stream& stream = Stream::Null());
    CV_WRAP void setMaxCorners(int maxCorners);
    CV_WRAP void setMinDistance(double minDistance);
};

class CV_EXPORTS_W TemplateMatching : public Algorithm {
public:
    CV_WRAP void match(InputArray image, InputArray templ, OutputArray result,
                       Stream& stream = Stream::Null());
};

class CV_EXPORTS_W CLAHE : public cv::CLAHE {
public:
    CV_WRAP void apply(InputArray src, OutputArray dst, Stream& stream);
};

class CV_EXPORTS_W HoughLinesDetector : public Algorithm {
public:
    CV_WRAP void detect(InputArray src, OutputArray lines, Stream& stream = Stream::Null());
    CV_WRAP void downloadResults(InputArray d_lines, OutputArray h_lines,
                                 OutputArray h_votes = noArray(), Stream& stream = Stream::Null());
    CV_WRAP void setRho(float rho);
    CV_WRAP float getRho() const;
    CV_WRAP void setTheta(float theta);
    CV_WRAP float getTheta() const;
    CV_WRAP void setThreshold(int threshold);
    CV_WRAP int getThreshold() const;
    CV_WRAP void setDoSort(bool doSort);
    CV_WRAP bool getDoSort() const;
    CV_WRAP void setMaxLines(int maxLines);
    CV_WRAP int getMaxLines() const;
};

class CV_EXPORTS_W HoughSegmentDetector : public Algorithm {
public:
    CV_WRAP void detect(InputArray src, OutputArray lines, Stream& stream = Stream::Null());
    CV_WRAP void setRho(float rho);
    CV_WRAP float getRho() const;
    CV_WRAP void setTheta(float theta);
    CV_WRAP float getTheta() const;
    CV_WRAP void setMinLineLength(int minLineLength);
    CV_WRAP int getMinLineLength() const;
    CV_WRAP void setMaxLineGap(int maxLineGap);
    CV_WRAP int getMaxLineGap() const;
    CV_WRAP void setMaxLines(int maxLines);
    CV_WRAP int getMaxLines() const;
    CV_WRAP void setThreshold(int threshold);
    CV_WRAP int getThreshold() const;
};

class CV_EXPORTS_W HoughCirclesDetector : public Algorithm {
public:
    CV_WRAP void detect(InputArray src, OutputArray circles, Stream& stream = Stream::Null());
    CV_WRAP void setDp(float dp);
    CV_WRAP float getDp() const;
    CV_WRAP void setMinDist(float minDist);
    CV_WRAP float getMinDist() const;
    CV_WRAP void setCannyThreshold(int cannyThreshold);
    CV_WRAP int getCannyThreshold() const;
    CV_WRAP void setVotesThreshold(int votesThreshold);
    CV_WRAP int getVotesThreshold() const;
    CV_WRAP void setMinRadius(int minRadius);
    CV_WRAP int getMinRadius() const;
    CV_WRAP void setMaxRadius(int maxRadius);
    CV_WRAP int getMaxRadius() const;
    CV_WRAP void setMaxCircles(int maxCircles);
    CV_WRAP int getMaxCircles() const;
};
#endif

} // namespace cuda
} // namespace cv
