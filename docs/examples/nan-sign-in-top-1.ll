; Which of two scores is the greater: 0 for -(x * y), or 1 for `rival`. The sign of a NaN product is free.
; RUN-ARG: x = 0x7fc00000
; RUN-ARG: y = 1.0
; RUN-ARG: rival = 2.0

; PyTorch's ordinal, for a rival that is a positive number and so its own code.
define i32 @winner_under_a(float %x, float %y, float %rival) {
  %product = fmul float %x, %y
  %score = fsub float -0.0, %product
  %bits = bitcast float %score to i32
  %magnitude = and i32 %bits, 2147483647
  %is.nan = icmp ugt i32 %magnitude, 2139095040
  %collapsed = select i1 %is.nan, i32 2147483647, i32 %bits
  %negative = icmp slt i32 %collapsed, 0
  %flipped = xor i32 %collapsed, 2147483647
  %code = select i1 %negative, i32 %flipped, i32 %collapsed
  %rival.code = bitcast float %rival to i32
  %loses = icmp slt i32 %code, %rival.code
  %winner = zext i1 %loses to i32
  ret i32 %winner
}

; The score half of vLLM's key, for the same rival.
define i32 @winner_under_c(float %x, float %y, float %rival) {
  %product = fmul float %x, %y
  %score = fsub float -0.0, %product
  %bits = bitcast float %score to i32
  %negative = icmp slt i32 %bits, 0
  %toggles = select i1 %negative, i32 -1, i32 -2147483648
  %code = xor i32 %bits, %toggles
  %rival.bits = bitcast float %rival to i32
  %rival.code = xor i32 %rival.bits, -2147483648
  %loses = icmp ult i32 %code, %rival.code
  %winner = zext i1 %loses to i32
  ret i32 %winner
}
