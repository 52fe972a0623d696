// SPDX-License-Identifier: Apache-2.0
// Parameter and result types, and the functions that use only those, for the wrapper generator.
//
// PerChannel is never named, since one unknown type stops the generation of all cv2's typing stubs.
// An attribute that is declared as a Scalar still converts as its real type. An argument has an
// overload for a double and then one for a Scalar, which would put a number in channel 0 only.
namespace cv {
namespace warpcv {

enum {
    DEPTH_8U,
    DEPTH_8S,
    DEPTH_16U,
    DEPTH_32F,
    DEPTH_16F,
    DEPTH_16BF,
    PIXEL_NV12,
    PIXEL_NV21,
    PIXEL_P010,
    PIXEL_I420,
    PIXEL_YUY2,
    PIXEL_UYVY,
    YUV_BT601,
    YUV_BT709,
    YUV_BT2020,
    YUV_LIMITED,
    YUV_FULL,
    DNN_LAYOUT_NCHW,
    DNN_LAYOUT_NHWC,
    DNN_PMODE_NULL,
    DNN_PMODE_CROP_CENTER,
    DNN_PMODE_LETTERBOX,
    PMODE_COVER,
    ROUND_AS_DNN,
    ROUND_DOWN,
    ROUND_HALF_EVEN,
    ROUND_HALF_UP,
    ANCHOR_CENTER,
    ANCHOR_CENTER_EVEN,
    ANCHOR_TOP_LEFT,
    HEAD_VALUES_BY_ANCHORS,
    HEAD_ANCHORS_BY_VALUES,
    DETECTIONS_INVALID,
    JPEG_UNCHANGED,
    JPEG_GRAYSCALE,
    JPEG_COLOR,
    JPEG_ANYCOLOR,
    JPEG_IGNORE_ORIENTATION,
    JPEG_COLOR_RGB,
    INTER_ANTIALIAS
};

struct CV_EXPORTS_W_SIMPLE Image2BlobParams {
    CV_WRAP Image2BlobParams();
    CV_WRAP Image2BlobParams(Scalar scalefactor, Size size = Size(), Scalar mean = Scalar(),
                             bool swapRB = false, int ddepth = CV_32F,
                             int datalayout = DNN_LAYOUT_NCHW, int mode = DNN_PMODE_NULL,
                             double borderValue = 0);
    CV_WRAP Image2BlobParams(Scalar scalefactor, Size size = Size(), Scalar mean = Scalar(),
                             bool swapRB = false, int ddepth = CV_32F,
                             int datalayout = DNN_LAYOUT_NCHW, int mode = DNN_PMODE_NULL,
                             Scalar borderValue = Scalar());
    CV_WRAP void setMeanStd(Scalar mean, Scalar stddev, double range = 255);
    CV_WRAP Rect blobRectToImageRect(Rect rBlob, Size imageSize) const;

    CV_PROP_RW Scalar scalefactor;
    CV_PROP_RW Size size;
    CV_PROP_RW Scalar mean;
    CV_PROP_RW bool swapRB;
    CV_PROP_RW int ddepth;
    CV_PROP_RW int datalayout;
    CV_PROP_RW int paddingmode;
    CV_PROP_RW Scalar borderValue;
    CV_PROP_RW int interpolation;
    CV_PROP_RW int dchannels;
    CV_PROP_RW double quantScale;
    CV_PROP_RW Size blockSize;
    CV_PROP_RW int rounding;
    CV_PROP_RW int anchor;
    CV_PROP_RW int stride;
    CV_PROP_RW bool enlarge;
    CV_PROP_RW int shortSide;
    CV_PROP_RW bool padAfterNormalize;
    CV_PROP_RW bool roundResized;
    CV_PROP_RW bool pillow13PassOrder;
    CV_PROP_RW int borderMode;
};

struct CV_EXPORTS_W_SIMPLE BlobTransform {
    CV_PROP int imageWidth;
    CV_PROP int imageHeight;
    CV_PROP int blobWidth;
    CV_PROP int blobHeight;
    CV_PROP int contentX;
    CV_PROP int contentY;
    CV_PROP int contentWidth;
    CV_PROP int contentHeight;
};

CV_EXPORTS_W BlobTransform getBlobTransform(Size imageSize, Image2BlobParams param);
CV_EXPORTS_W Point2f blobToImage(BlobTransform transform, Point2f point);
CV_EXPORTS_W Rect2f blobToImage(BlobTransform transform, Rect2f box);
CV_EXPORTS_W Point2f imageToBlob(BlobTransform transform, Point2f point);
CV_EXPORTS_W Rect2f imageToBlob(BlobTransform transform, Rect2f box);
CV_EXPORTS_W std::vector<Rect> tileImage(Size imageSize, Size tileSize, double overlap = 0.2);

struct CV_EXPORTS_W_SIMPLE DetectionParams {
    CV_WRAP DetectionParams();

    CV_PROP_RW int layout;
    CV_PROP_RW bool objectness;
    CV_PROP_RW int classes;
    CV_PROP_RW float scoreThreshold;
    CV_PROP_RW float nmsThreshold;
    CV_PROP_RW int maxCandidates;
    CV_PROP_RW int maxDetections;
    CV_PROP_RW bool acrossClasses;
    CV_PROP_RW bool clip;
};

struct CV_EXPORTS_W_SIMPLE Detection {
    CV_PROP float x;
    CV_PROP float y;
    CV_PROP float width;
    CV_PROP float height;
    CV_PROP float score;
    CV_PROP int classId;
    CV_PROP int anchor;
};

struct CV_EXPORTS_W_SIMPLE MapParams {
    CV_WRAP MapParams();

    CV_PROP_RW int interpolation;
    CV_PROP_RW bool alignCorners;
    CV_PROP_RW int datalayout;
    CV_PROP_RW double outside;
};

struct CV_EXPORTS_W_SIMPLE AffineParams {
    CV_WRAP AffineParams();

    CV_PROP_RW Point2d shear;
    CV_PROP_RW double scale;
    CV_PROP_RW double aspect;
    CV_PROP_RW bool fit;
    CV_PROP_RW bool mirrorX;
    CV_PROP_RW bool mirrorY;
    CV_PROP_RW double angle;
    CV_PROP_RW Point2d shift;
    CV_PROP_RW int maxSupersampling;
};

struct CV_EXPORTS_W_SIMPLE AffineWarp {
    CV_WRAP AffineWarp();

    CV_PROP_RW Mat inverse;
    CV_PROP_RW int supersampling;
};

CV_EXPORTS_W AffineWarp getAffineWarp(Size imageSize, Size outputSize, AffineParams param);
CV_EXPORTS_W int getGaussianBlurSize(double sigma, int maxSize = 41);

struct CV_EXPORTS_W_SIMPLE Lighting {
    CV_WRAP Lighting(double contrast = 0, double gamma = 1, double channelGamma = 1);
    CV_WRAP Lighting(double contrast = 0, double gamma = 1, Scalar channelGamma = Scalar::all(1));

    CV_PROP_RW double contrast;
    CV_PROP_RW double gamma;
    CV_PROP_RW Scalar channelGamma;
};

struct CV_EXPORTS_W_SIMPLE ValueRange {
    CV_WRAP ValueRange(double black, double white);
    CV_WRAP ValueRange(double black, Scalar white);
    CV_WRAP ValueRange(Scalar black, double white);
    CV_WRAP ValueRange(Scalar black, Scalar white);
};

struct CV_EXPORTS_W_SIMPLE Noise {
    CV_WRAP static Noise gaussian(double mean, double stddev);
    CV_WRAP static Noise gaussian(double mean, Scalar stddev);
    CV_WRAP static Noise gaussian(Scalar mean, double stddev);
    CV_WRAP static Noise gaussian(Scalar mean, Scalar stddev);
    CV_WRAP static Noise uniform(double low, double high);
    CV_WRAP static Noise uniform(double low, Scalar high);
    CV_WRAP static Noise uniform(Scalar low, double high);
    CV_WRAP static Noise uniform(Scalar low, Scalar high);
};

namespace presets {

CV_EXPORTS_W Image2BlobParams ultralyticsYolo(const Size& size = Size(640, 640), int stride = 0);
CV_EXPORTS_W Image2BlobParams yolox(const Size& size = Size(640, 640));
CV_EXPORTS_W Image2BlobParams torchvision(int shortSide = 256, int crop = 224,
                                          int filter = INTER_LINEAR);
CV_EXPORTS_W Image2BlobParams timm(int crop = 224, double cropPct = 0.875,
                                   int filter = INTER_CUBIC);
CV_EXPORTS_W Image2BlobParams clip(int crop = 224);
CV_EXPORTS_W Image2BlobParams dinoV2(int shortSide = 256, int crop = 224);
CV_EXPORTS_W Image2BlobParams sam(int side = 1024);
CV_EXPORTS_W Image2BlobParams depthAnything(int shortSide = 518);
CV_EXPORTS_W Image2BlobParams arcFace(int side = 112);

} // namespace presets
} // namespace warpcv
} // namespace cv
