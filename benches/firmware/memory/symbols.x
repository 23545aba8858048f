/* The runner reads these from the ELF, so each memory map is written once. */
_renderer_start = ORIGIN(RENDERER);
_renderer_end = ORIGIN(RENDERER) + LENGTH(RENDERER);
_job_start = ORIGIN(JOB);
_job_end = ORIGIN(JOB) + LENGTH(JOB);
