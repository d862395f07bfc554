from .methods.inpaint_ridge import inpaint_ridge as inpaint_ridge
