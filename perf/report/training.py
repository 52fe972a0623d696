"""The report's part on augmentation and analysis."""

from results import Case
from tables import floor_table

FAMILY = "training"
TITLES = {
    "eigenvalues_32f": "`hessianEigenvalues`, 32F",
    "eigenvalues_16s": "`hessianEigenvalues`, 16S",
    "hessian": "`hessianMatrix`, 32F, sigma 2",
    "gaussian_image": "`gaussianImage`, 32F",
    "gray_8u": "`planarToGray`, 8U",
    "gray_32f": "`planarToGray`, 32F",
    "lighting_8uc3": "`adjustLighting`, 8UC3",
    "lighting_32fc3": "`adjustLighting`, 32FC3",
    "blur_16f": "`gaussianBlur`, three fp16 planes, sigma 1.5",
    "noise_16f": "`addNoise`, three fp16 planes, Gaussian",
    "warps": "`blobFromWarps`, 32 images of 500x375 to 224x224 fp16, 2x2 samples per pixel",
}


def training_fields(variants: dict[str, list[Case]]) -> dict[str, str]:
    cases = variants[FAMILY]
    training_table = floor_table(TITLES, cases)
    (eigenvalues,) = (case for case in cases if case.workload == "eigenvalues_32f")
    return {"training_table": training_table, "eigenvalues_speed_up": f"{eigenvalues.speed_up:.1f}"}
