define float @e0(float %x0, float %x1) {
entry:
  %v0 = fmul float %x0, %x1
  %v1 = fsub float -0.0, %v0
  ret float %v1
}

define i8 @e1(float %x0) {
entry:
  %v0 = fptoui float %x0 to i1
  %v1 = zext i1 %v0 to i8
  ret i8 %v1
}
