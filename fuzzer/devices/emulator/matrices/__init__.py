"""Dense matrix instructions: `D = A * B + C`, spread over the lanes of a wave."""
